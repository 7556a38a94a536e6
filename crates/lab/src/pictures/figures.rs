//! The numbers behind each chart, as a table, for those who cannot see the chart or want its figures.

use super::grid::bin_centre;
use super::{Field, Floats, Metric, Points, ResultPicture, Snapshot};
use crate::format;
use crate::numbering::{Link, Numbering};
use crate::settings::{Choice, Panel, Settings};

/// A longer table keeps evenly spread rows.
const MOST_ROWS: usize = 600;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Before any were left out.
    pub total: usize,
}

impl Figures {
    fn new(headings: &[&str]) -> Self {
        Self { headings: headings.iter().map(|&heading| heading.into()).collect(), ..Self::default() }
    }

    fn add(&mut self, name: &str, numbers: &[f64]) {
        let text = |&number: &f64| {
            if number.fract() == 0.0 { format::fixed(number, 0) } else { format::short(number) }
        };
        self.rows.push([name.to_owned()].into_iter().chain(numbers.iter().map(text)).collect());
    }

    fn add_curve(&mut self, name: &str, curve: &Floats) {
        curve.pairs().for_each(|(x, y)| self.add(name, &[x, y]));
    }

    fn add_points(&mut self, points: &Points) {
        for (name, list) in [("train", &points.train), ("held out", &points.held_out)] {
            list.chunks(3).for_each(|point| self.add(name, &point[..self.headings.len() - 1]));
        }
    }

    /// One row of the table for each row of pixels, from −1 to 1.
    fn add_image(&mut self, name: &str, image: &Field) {
        for (row, shades) in image.shades().chunks(image.width).enumerate() {
            let values: Vec<f64> = shades.iter().map(|&shade| f64::from(shade) / 127.0).collect();
            self.add(&format!("{name}, row {}", row + 1), &values);
        }
    }

    fn numbered(first: &str, columns: std::ops::Range<usize>) -> Self {
        Self {
            headings: [first.into()].into_iter().chain(columns.map(|column| column.to_string())).collect(),
            ..Self::default()
        }
    }

    /// `None` for a panel that is text already.
    pub fn of(panel: Panel, settings: &Settings, snapshot: &Snapshot) -> Option<Self> {
        let mut figures = match panel {
            Panel::Network => weights(settings, snapshot)?,
            Panel::Result => result(snapshot.result.as_ref()?),
            Panel::Loss => losses(settings, snapshot),
            Panel::Race => race(snapshot),
            _ => diagnostics(panel, settings, snapshot)?,
        };
        figures.total = figures.rows.len();
        figures.rows = figures.rows.into_iter().step_by(figures.total.div_ceil(MOST_ROWS).max(1)).collect();
        Some(figures)
    }
}

fn weight_name(numbering: &Numbering, link: Option<Link>) -> String {
    link.map_or("slope".into(), |link| format!("w{}", numbering.subscript(link)))
}

fn weights(settings: &Settings, snapshot: &Snapshot) -> Option<Figures> {
    let (mut figures, numbering) =
        (Figures::new(&["Weight", "Value"]), Numbering::new(&settings.architecture()));
    for (layer, column) in snapshot.network.as_ref()?.columns[1..].iter().enumerate() {
        for (unit, drawn) in column.units.iter().enumerate() {
            let values = [drawn.bias].into_iter().chain(drawn.edges.iter().copied().map(Some));
            for (input, value) in values.enumerate().filter_map(|(input, value)| Some((input, value?))) {
                figures.add(&weight_name(&numbering, Some(Link { layer, unit, input })), &[value]);
            }
        }
    }
    Some(figures)
}

fn result(picture: &ResultPicture) -> Figures {
    let mut figures;
    match picture {
        ResultPicture::Map(map) => {
            let value = if map.points.classes > 0 { "Class" } else { "Target, scaled to ±1" };
            figures = Figures::new(&["Set", "Across", "Up", value]);
            figures.add_points(&map.points);
        }
        ResultPicture::Fit(fit) => {
            figures = Figures::new(&["What", "Input", "Target or output"]);
            figures.add_points(&fit.points);
            fit.xs
                .iter()
                .zip(fit.outputs.iter())
                .step_by(8)
                .for_each(|(&x, &output)| figures.add("fit", &[x, output]));
        }
        ResultPicture::Agreement(points) => {
            figures = Figures::new(&["Set", "Actual", "Predicted"]);
            figures.add_points(points);
        }
        ResultPicture::Gallery(gallery) => figures = confusion(&gallery.confusion),
        ResultPicture::Table(table) if !table.confusion.is_empty() => figures = confusion(&table.confusion),
        ResultPicture::Table(table) => {
            figures = result(&table.agreement.clone().map_or(table.slice.clone(), ResultPicture::Agreement))
        }
    }
    figures
}

fn confusion(counts: &[f64]) -> Figures {
    let classes = counts.len().isqrt();
    let mut figures = Figures::numbered("True class, against the answer", 0..classes);
    counts.chunks(classes.max(1)).zip(0..).for_each(|(row, class)| figures.add(&class.to_string(), row));
    figures
}

fn losses(settings: &Settings, snapshot: &Snapshot) -> Figures {
    let (mut figures, own) =
        (Figures::new(&["Curve", settings.axis.name(), snapshot.metric.label()]), &snapshot.standing.curves);
    for (name, curve) in [("train", &own.train), ("validation", &own.validation), ("test", &own.test)] {
        figures.add_curve(name, curve);
    }
    for other in snapshot.contestants.iter().filter(|contestant| !contestant.is_current) {
        figures.add_curve(&format!("{}, train", other.label), &other.standing.curves.train);
        figures.add_curve(&format!("{}, test", other.label), &other.standing.curves.test);
    }
    figures
}

fn race(snapshot: &Snapshot) -> Figures {
    let mut figures = Figures::new(&["Run", "Epochs", "Updates", "Passes", "Training loss", "Test loss"]);
    for contestant in &snapshot.contestants {
        let now = contestant.standing.now;
        let named = (snapshot.metric != Metric::Loss)
            .then(|| format!("{} ({})", contestant.label, contestant.loss_name));
        figures.add(
            named.as_ref().unwrap_or(&contestant.label),
            &[
                now.epochs,
                now.updates,
                now.passes,
                now.train.loss,
                now.test.map_or(f64::NAN, |test| test.loss),
            ],
        );
    }
    figures
}

fn diagnostics(panel: Panel, settings: &Settings, snapshot: &Snapshot) -> Option<Figures> {
    let insights = &snapshot.insights;
    let mut figures;
    let run = |contestant: Option<usize>| contestant.map_or("This run", |at| &snapshot.contestants[at].label);
    match panel {
        Panel::Activation => {
            let (picture, bins) =
                snapshot.activation.as_ref().map(|picture| (picture, picture.histogram.len()))?;
            figures = Figures::new(&["Net input", "Value", "Slope", "Share of inputs"]);
            for (bin, &share) in picture.histogram.iter().enumerate() {
                let at = (2 * bin + 1) * picture.values.len() / (2 * bins);
                figures.add(
                    &format::short(bin_centre(bin, bins, picture.reach)),
                    &[picture.values[at], picture.slopes[at], share],
                );
            }
        }
        Panel::Curves => figures = curves(snapshot.comparison.as_ref()?),
        Panel::Surface | Panel::Contours => {
            figures = Figures::new(&["Path", "First weight", "Second weight"]);
            insights
                .surface
                .as_ref()?
                .paths
                .iter()
                .for_each(|path| figures.add_curve(run(path.contestant), &path.value));
        }
        Panel::GradientCheck => {
            let (check, numbering) = (insights.check.as_ref()?, Numbering::new(&settings.architecture()));
            figures = Figures::new(&["Weight", "Backpropagation", "Finite differences"]);
            for (at, &index) in check.indices.iter().enumerate() {
                figures.add(
                    &weight_name(&numbering, numbering.link(index as usize)),
                    &[check.backpropagated[at], check.measured[at]],
                );
            }
        }
        Panel::Gradients => {
            figures = Figures::new(&["Run", "Layer", "Gradient size"]);
            for sizes in &insights.gradients {
                sizes
                    .value
                    .iter()
                    .zip(1..)
                    .for_each(|(&size, layer)| figures.add(run(sizes.contestant), &[layer.into(), size]));
            }
        }
        Panel::Weights => {
            let histograms = insights.weights.as_ref()?;
            figures = Figures::new(&["Run", "Weight near", "Count"]);
            for (name, counts) in
                histograms.runs.iter().map(|each| (run(each.contestant), &each.value.counts))
            {
                (0..counts.len()).for_each(|bin| {
                    figures.add(name, &[bin_centre(bin, counts.len(), histograms.reach), counts[bin]])
                });
            }
        }
        Panel::Remap => {
            figures = Figures::new(&["Set", "Across", "Up", "Class or target"]);
            figures.add_points(&insights.remap.as_ref()?.points);
        }
        Panel::Features => {
            let images = &snapshot.features.as_ref()?.weights;
            figures = Figures::numbered("Weights, scaled to ±1", 1..images.first()?.width + 1);
            images
                .iter()
                .zip(1..)
                .for_each(|(image, unit)| figures.add_image(&format!("Unit {unit}"), image));
        }
        Panel::Sketchpad => {
            figures = Figures::new(&["Digit", "Output"]);
            snapshot
                .sketchpad
                .as_ref()?
                .outputs
                .iter()
                .zip(0..)
                .for_each(|(&output, digit)| figures.add(&digit.to_string(), &[output]));
        }
        _ => return None,
    }
    Some(figures)
}

pub fn curves(comparison: &super::Comparison) -> Figures {
    let mut figures = Figures::new(&["Activation", "x", "Value", "Slope"]);
    for curve in &comparison.curves {
        let samples = curve.values.pairs().zip(curve.slopes.pairs()).step_by(10);
        samples.for_each(|((x, value), (_, slope))| figures.add(&curve.label, &[x, value, slope]));
    }
    Figures { total: figures.rows.len(), ..figures }
}
