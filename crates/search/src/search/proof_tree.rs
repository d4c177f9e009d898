//! The tree of a proof-number search.

use std::ops::Range;

use khanjar_rules::Move;

pub const INFINITY: u32 = u32::MAX / 2;

/// The proof and the disproof number, as the side to move sees them: the work that is left to show that it reaches
/// its goal, and that it does not. The attacker's goal is to win, and the defender's anything else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    pub phi: u32,
    pub delta: u32,
}

impl Numbers {
    pub const REACHED: Self = Self { phi: 0, delta: INFINITY };
    pub const MISSED: Self = Self { phi: INFINITY, delta: 0 };
}

#[derive(Clone, Copy)]
pub struct TreeNode {
    /// The move that leads here.
    pub mv: Move,
    pub numbers: Numbers,
    first_child: u32,
    child_count: u32,
}

/// The root is node 0, and its side attacks. Transpositions are not merged, so repetitions are judged by their path.
pub struct ProofTree {
    pub nodes: Vec<TreeNode>,
    /// The moves that have been made for it.
    pub effort: u64,
    /// Empty between expansions, and kept so that they allocate nothing.
    pub move_buffer: Vec<Move>,
}

impl Default for ProofTree {
    fn default() -> Self {
        let root =
            TreeNode { mv: Move::from_bits(0), numbers: Numbers { phi: 1, delta: 1 }, first_child: 0, child_count: 0 };
        Self { nodes: vec![root], effort: 0, move_buffer: Vec::new() }
    }
}

impl ProofTree {
    pub fn children(&self, node: usize) -> Range<usize> {
        let TreeNode { first_child, child_count, .. } = self.nodes[node];
        first_child as usize..(first_child + child_count) as usize
    }

    /// The children of one node must be added one after the other.
    pub fn add_child(&mut self, node: usize, mv: Move, numbers: Numbers) {
        self.nodes.push(TreeNode { mv, numbers, first_child: 0, child_count: 0 });
        self.nodes[node].child_count += 1;
        self.nodes[node].first_child = self.nodes.len() as u32 - self.nodes[node].child_count;
    }

    /// Updates a node from its children. Returns the most proving child, and the `delta` of the runner-up.
    pub fn back_up(&mut self, node: usize) -> (usize, u32) {
        let (mut best, mut least, mut second, mut sum) = (self.children(node).start, INFINITY, INFINITY, 0);
        for child in self.children(node) {
            let Numbers { phi, delta } = self.nodes[child].numbers;
            sum = INFINITY.min(sum + phi);
            second = second.min(delta.max(least));
            if delta < least {
                (best, least) = (child, delta);
            }
        }
        self.nodes[node].numbers = Numbers { phi: least, delta: sum };
        (best, second)
    }

    /// Of a node that the attacker has won: the plies to the end, and the child on the way there.
    pub fn distance(&self, node: usize, is_attacker: bool) -> (usize, usize) {
        let won = self.children(node).filter(|&child| !is_attacker || self.nodes[child].numbers.delta == 0);
        let lines = won.map(|child| (self.distance(child, !is_attacker).0 + 1, child));
        if is_attacker { lines.min() } else { lines.max() }.unwrap_or((0, node))
    }

    /// The longest defence against the win that has been proved.
    pub fn principal_variation(&self) -> impl Iterator<Item = Move> {
        let next = |&(node, is_attacker): &(usize, bool)| {
            let (plies, child) = self.distance(node, is_attacker);
            (plies > 0).then_some((child, !is_attacker))
        };
        std::iter::successors(Some((0, true)), next).skip(1).map(|(node, _)| self.nodes[node].mv)
    }
}
