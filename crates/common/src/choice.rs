//! Values that are one of a fixed set of options.

pub trait Choice: Copy + PartialEq + 'static {
    /// Each option, with its name in a link and its label on the page.
    const OPTIONS: &[(Self, &str, &str)];

    fn name(self) -> &'static str {
        Self::OPTIONS.iter().find(|option| option.0 == self).map_or("", |option| option.1)
    }

    fn label(self) -> &'static str {
        Self::OPTIONS.iter().find(|option| option.0 == self).map_or("", |option| option.2)
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::OPTIONS.iter().map(|option| option.0)
    }
}

/// Gives names and labels to an existing enum, or declares a new one whose default is its first option.
#[macro_export]
macro_rules! choices {
    (impl $type:ident { $($variant:ident $name:literal $label:literal,)+ }) => {
        impl $crate::Choice for $type {
            const OPTIONS: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $label)),+];
        }

        // A variant without a name does not compile.
        const _: fn($type) = |choice| match choice {
            $($type::$variant => {})+
        };
    };
    ($(#[$doc:meta])* enum $type:ident { $($variant:ident $name:literal $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $type {
            #[default]
            $($variant),+
        }
        $crate::choices!(impl $type { $($variant $name $label,)+ });
    };
}
