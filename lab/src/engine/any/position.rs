//! A position of any game.

use std::any::Any;
use std::hash::{Hash, Hasher};

/// What an allocator keeps beside each block.
const ALLOCATOR_BYTES: usize = 8;

/// Only the game that made it can look inside.
pub struct AnyPosition(Box<dyn Inside>);

trait Inside: Any + Send {
    fn copy(&self) -> AnyPosition;
    fn equals(&self, other: &AnyPosition) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<P: Any + Send + Clone + Eq + Hash> Inside for P {
    fn copy(&self) -> AnyPosition {
        AnyPosition::new(self.clone())
    }

    fn equals(&self, other: &AnyPosition) -> bool {
        (&*other.0 as &dyn Any).downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl AnyPosition {
    /// Hides the type of a position.
    pub fn new<P: Any + Send + Clone + Eq + Hash>(position: P) -> Self {
        Self(Box::new(position))
    }

    /// Its own memory, without what the position points to.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&*self.0) + ALLOCATOR_BYTES) as u64
    }

    pub(super) fn into_inner<P: Any>(self) -> P {
        *(self.0 as Box<dyn Any>).downcast().expect("a position is given to the game that made it")
    }

    pub(crate) fn get<P: Any>(&self) -> &P {
        (&*self.0 as &dyn Any).downcast_ref().expect("a position is given to the game that made it")
    }
}

impl Clone for AnyPosition {
    fn clone(&self) -> Self {
        (*self.0).copy()
    }
}

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).feed(hasher);
    }
}
