//! Union-find, which keeps track of the connected components of a graph.

/// A partition of the numbers `0..n` into sets.
pub struct DisjointSets {
    parents: Vec<usize>,
    /// The number of sets.
    pub count: usize,
}

impl DisjointSets {
    /// Puts each number below `member_count` in a set of its own.
    pub fn new(member_count: usize) -> Self {
        Self { parents: (0..member_count).collect(), count: member_count }
    }

    pub fn member_count(&self) -> usize {
        self.parents.len()
    }

    /// The member that represents the set of `member`.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Joins two sets under the root of `kept`. Returns false if they were one set already.
    pub fn merge(&mut self, other: usize, kept: usize) -> bool {
        let other = self.root(other);
        let kept = self.root(kept);
        if other == kept {
            return false;
        }
        self.parents[other] = kept;
        self.count -= 1;
        true
    }
}
