//! A game whose type is known only at run time.

use std::sync::{Arc, OnceLock};

use super::position::Bound;
use super::{
    Description, Game, Position, Setup, SetupError, chess, configured, janus, jchess, jetan, maetakai, sissa_style,
};

/// Work that is compiled once for each game. This is the one dynamic dispatch of a command.
pub trait GameVisitor {
    type Output;

    fn visit<G: Game>(self, game: &Arc<G>) -> Self::Output;
}

/// A game with a generator of its own.
pub trait BuiltIn: Game {
    fn describe() -> Description;

    /// Builds the tables. The description is [`describe`](Self::describe)'s, with any name, set-up, prices or weights.
    fn new(description: Description) -> Self;
}

/// Declares [`Rules`] with one case for each implementation of [`Game`].
macro_rules! implementations {
    (built_in { $($built_in:ident: $built_in_type:ty,)* } other { $($other:ident: $other_type:ty,)* }) => {
        /// Any implementation of [`Game`], with its tables built.
        pub enum Rules {
            $($built_in(Arc<$built_in_type>),)*
            $($other(Arc<$other_type>),)*
        }

        impl Variant {
            /// The games that have generators of their own.
            pub fn built_in() -> Vec<Self> {
                vec![$(Self::new(<$built_in_type>::describe(), |description| {
                    Rules::$built_in(Arc::new(<$built_in_type>::new(description)))
                }),)*]
            }

            pub fn visit<V: GameVisitor>(&self, visitor: V) -> V::Output {
                match self.rules() {
                    $(Rules::$built_in(game) => visitor.visit(game),)*
                    $(Rules::$other(game) => visitor.visit(game),)*
                }
            }
        }
    };
}

implementations! {
    built_in {
        Janus: janus::Janus,
        JChess: jchess::JChess,
        SissaStyle: sissa_style::SissaStyle,
        Jetan: jetan::Jetan,
        Maetakai: maetakai::Maetakai,
        Chess: chess::Chess,
    }
    other {
        Configured1: configured::Configured<1>,
        Configured2: configured::Configured<2>,
        Configured4: configured::Configured<4>,
        Configured11: configured::Configured<11>,
    }
}

/// A game that can be played. It is cheap to clone, and builds its tables when they are first needed.
#[derive(Clone)]
pub struct Variant(Arc<Lazy>);

struct Lazy {
    description: Description,
    build: Arc<dyn Fn(Description) -> Rules + Send + Sync>,
    rules: OnceLock<Rules>,
}

impl Variant {
    pub fn new(description: Description, build: impl Fn(Description) -> Rules + Send + Sync + 'static) -> Self {
        Self(Arc::new(Lazy { description, build: Arc::new(build), rules: OnceLock::new() }))
    }

    /// The same rules under another name, set-up, prices or weights.
    pub fn redescribed(&self, description: Description) -> Self {
        Self(Arc::new(Lazy { description, build: Arc::clone(&self.0.build), rules: OnceLock::new() }))
    }

    pub fn description(&self) -> &Description {
        &self.0.description
    }

    pub fn name(&self) -> &str {
        &self.0.description.name
    }

    /// Whether one is a clone of the other. Names do not tell, as two files may use the same.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The position that a set-up describes, if the rules allow it.
    pub fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        struct Validate<'a>(&'a Variant, &'a Setup);

        impl GameVisitor for Validate<'_> {
            type Output = Result<Position, SetupError>;

            fn visit<G: Game>(self, game: &Arc<G>) -> Self::Output {
                let bound = Bound { game: Arc::clone(game), state: game.validate(self.1)? };
                Ok(Position::new(self.0.clone(), bound, self.1.move_number))
            }
        }

        self.visit(Validate(self, setup))
    }

    fn rules(&self) -> &Rules {
        self.0.rules.get_or_init(|| (self.0.build)(self.0.description.clone()))
    }
}

impl std::fmt::Debug for Variant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
