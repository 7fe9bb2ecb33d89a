use loopbell_model::Millis;

/// Time that may be spent ahead of a steady clock, which allows a burst and then an even rate.
pub struct Allowance {
    burst: Millis,
    spent_until: Millis,
}

impl Allowance {
    pub fn new(burst: Millis) -> Self {
        Self { burst, spent_until: 0 }
    }

    pub fn spend(&mut self, now: Millis, cost: Millis) {
        self.spent_until = self.spent_until.max(now) + cost;
    }

    /// How long until more may be spent.
    pub fn wait(&self, now: Millis) -> Millis {
        self.spent_until.saturating_sub(now + self.burst)
    }
}
