//! Weight sharing. A filter is one unit, applied with the same weights to the window at every position p:
//!
//! ```text
//! net_jp = Σ_i w_ji x_(p+i)        Δw_ji = η Σ_p δ_jp x_(p+i)
//! ```
//!
//! It is computed as an ordinary layer that treats each window as a separate example. Pooling
//! then keeps the largest output, or the mean, of each small group of positions.

use alloc::vec::Vec;

use crate::dropout::{DropoutMask, Noise};
use crate::kernel::{Matrix, Real, Vector, lanes, lanes_mut, zeros};
use crate::layer::Layer;
use crate::packing::PackedLayer;
use crate::{Architecture, Convolution, Pooling, Shape};

#[derive(Clone)]
pub(crate) struct ConvolutionLayer<T: Real> {
    /// Has a row for each position of each example.
    pub filters: Layer<T>,
    /// What the next layer reads: filter by filter, pool by pool.
    pub pooled: Matrix<T>,
    pub mask: DropoutMask<T>,
    /// The inputs that each position sees, one window in each row.
    pub windows: Matrix<T>,
    /// −∂E/∂o for each pooled output.
    pub pooled_errors: Matrix<T>,
    /// One pool's value for each filter.
    across_filters: Vec<Vector<T>>,
    pooling: Pooling,
    /// Where each window starts among the inputs, and where its cells are from there.
    window_corners: Vec<usize>,
    window_cells: Vec<usize>,
    /// The same for pools, among the positions.
    pool_corners: Vec<usize>,
    pool_cells: Vec<usize>,
}

/// The offsets of a grid's points, row by row.
fn grid(shape: Shape, down: usize, across: usize) -> Vec<usize> {
    (0..shape.len()).map(|point| point / shape.width * down + point % shape.width * across).collect()
}

impl<T: Real> ConvolutionLayer<T> {
    pub fn new(
        convolution: Convolution,
        packed: &PackedLayer,
        rows: usize,
        architecture: &Architecture,
    ) -> Self {
        let inputs = architecture.inputs;
        let (window, map) = (convolution.window_shape(inputs), convolution.map_shape(inputs));
        let (pool, pools) = (convolution.pool_shape(inputs), convolution.pooled_shape(inputs));
        let pooled = Matrix::zeros(rows, convolution.filters * pools.len());
        Self {
            filters: Layer::new(packed, rows * map.len(), architecture),
            pooled_errors: pooled.clone(),
            pooled,
            mask: DropoutMask::default(),
            windows: Matrix::zeros(rows * map.len(), window.len()),
            across_filters: zeros(packed.biases.len()),
            pooling: convolution.pooling,
            window_corners: grid(map, inputs.width, 1),
            window_cells: grid(window, inputs.width, 1),
            pool_corners: grid(pools, pool.height * map.width, pool.width),
            pool_cells: grid(pool, map.width, 1),
        }
    }

    pub fn positions(&self) -> usize {
        self.window_corners.len()
    }

    #[inline(never)]
    pub fn forward(
        &mut self,
        weights: &[Vector<T>],
        x: &Matrix<T>,
        rows: usize,
        noise: Option<&Noise>,
    ) -> &Matrix<T> {
        let positions = self.positions();
        self.windows.mostly_zero = x.mostly_zero;
        for row in 0..rows {
            for (position, &corner) in self.window_corners.iter().enumerate() {
                let (window, x) = (self.windows.row_mut(row * positions + position), &x.row(row)[corner..]);
                window.iter_mut().zip(&self.window_cells).for_each(|(to, &cell)| *to = x[cell]);
            }
        }
        self.filters.forward(weights, &self.windows, rows * positions);
        if let Some(noise) = noise {
            self.filters.draw_slopes(noise, 0, rows, positions);
        }
        (0..rows).for_each(|row| self.pool(row));
        if let Some(noise) = noise {
            noise.drop_units(&mut self.pooled, &mut self.mask, 0, rows);
        }
        &self.pooled
    }

    fn pool(&mut self, row: usize) {
        let (first, pools) = (row * self.positions(), self.pool_corners.len());
        for (pool, &corner) in self.pool_corners.iter().enumerate() {
            for (column, value) in self.across_filters.iter_mut().enumerate() {
                let outputs = cells(&self.filters.output, first + corner, &self.pool_cells, column);
                *value = match self.pooling {
                    Pooling::Mean => {
                        outputs.fold(Vector::from(0.0), |sum, o| sum + o) / self.pool_cells.len() as f64
                    }
                    Pooling::Max | Pooling::None => largest(outputs),
                };
            }
            let pooled = self.pooled.row_mut(row)[pool..].iter_mut().step_by(pools);
            pooled.zip(lanes(&self.across_filters)).for_each(|(to, &value)| *to = value);
        }
    }

    /// Shares each pool's error equally, or gives it all to the first position that had the largest output.
    pub fn unpool(&mut self, row: usize) {
        let (first, pools) = (row * self.positions(), self.pool_corners.len());
        let Layer { output, delta, .. } = &mut self.filters;
        for (pool, &corner) in self.pool_corners.iter().enumerate() {
            let errors = self.pooled_errors.row(row)[pool..].iter().step_by(pools);
            let across_filters = lanes_mut(&mut self.across_filters);
            across_filters.iter_mut().zip(errors).for_each(|(to, &error)| *to = error);
            across_filters[output.width()..].iter_mut().for_each(|padding| *padding = T::of(0.0));

            for (column, mut error) in self.across_filters.iter().copied().enumerate() {
                let outputs = || cells(output, first + corner, &self.pool_cells, column);
                let (most, share) = (largest(outputs()), error / self.pool_cells.len() as f64);
                for (&cell, o) in self.pool_cells.iter().zip(outputs()) {
                    let won = o.below(most).select(0.0, error);
                    error -= won;
                    delta.padded_row_mut(first + corner + cell)[column] =
                        if self.pooling == Pooling::Mean { share } else { won };
                }
            }
        }
    }
}

/// One vector from each of a pool's rows.
fn cells<T: Real>(
    map: &Matrix<T>,
    corner: usize,
    cells: &[usize],
    column: usize,
) -> impl Iterator<Item = Vector<T>> {
    cells.iter().map(move |cell| map.all()[(corner + cell) * map.stride() + column])
}

/// The largest in each lane, or NaN if any is.
fn largest<T: Real>(outputs: impl Iterator<Item = Vector<T>>) -> Vector<T> {
    outputs.fold(f64::NEG_INFINITY.into(), |most, o| {
        o.not_above(most).select(most, most.not_above(o).select(o, o + most))
    })
}
