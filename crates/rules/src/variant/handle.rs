//! A game whose type is known only at run time.

use std::sync::{Arc, OnceLock};

use super::AnyRules;
use crate::Description;
use crate::games::BuiltIn;
use crate::games::configured::{Configured, Ruleset};

/// A game that can be played. It is cheap to clone, and builds its tables when they are first needed.
#[derive(Clone)]
pub struct Variant(Arc<Lazy>);

struct Lazy {
    description: Description,
    build: Arc<dyn Fn(Description) -> AnyRules + Send + Sync>,
    rules: OnceLock<AnyRules>,
}

impl Variant {
    /// The games that have generators of their own, with nothing attached.
    pub fn built_in() -> Vec<Self> {
        fn of<G: BuiltIn>(case: fn(Arc<G>) -> AnyRules) -> Variant {
            Variant::new(G::describe(), move |description| case(Arc::new(G::new(description))))
        }
        use AnyRules::{Chess, JChess, Janus, Jetan, Maetakai, SissaStyle};
        vec![of(Janus), of(JChess), of(SissaStyle), of(Jetan), of(Maetakai), of(Chess)]
    }

    /// The game that a ruleset describes, in the narrowest width that holds its board.
    pub fn configured(description: Description, rules: Ruleset) -> Self {
        Self::new(description, move |description| match description.geometry.area().div_ceil(64) {
            1 => AnyRules::Configured1(Arc::new(Configured::new(description, rules.clone()))),
            2 => AnyRules::Configured2(Arc::new(Configured::new(description, rules.clone()))),
            3 | 4 => AnyRules::Configured4(Arc::new(Configured::new(description, rules.clone()))),
            _ => AnyRules::Configured11(Arc::new(Configured::new(description, rules.clone()))),
        })
    }

    fn new(description: Description, build: impl Fn(Description) -> AnyRules + Send + Sync + 'static) -> Self {
        Self(Arc::new(Lazy { description, build: Arc::new(build), rules: OnceLock::new() }))
    }

    /// The same rules under another name, set-up, prices or attachments.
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

    /// The rules of a configured game, as data.
    pub fn ruleset(&self) -> Option<&Ruleset> {
        match self.rules() {
            AnyRules::Configured1(game) => Some(&game.rules),
            AnyRules::Configured2(game) => Some(&game.rules),
            AnyRules::Configured4(game) => Some(&game.rules),
            AnyRules::Configured11(game) => Some(&game.rules),
            _ => None,
        }
    }

    /// For [`with_rules`](crate::with_rules).
    pub fn rules(&self) -> &AnyRules {
        self.0.rules.get_or_init(|| (self.0.build)(self.0.description.clone()))
    }
}

impl std::fmt::Debug for Variant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
