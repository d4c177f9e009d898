//! The swap algorithm of static exchange evaluation (SEE).

use arrayvec::ArrayVec;

/// What a royal piece is worth in an exchange: more than any army.
pub const ROYAL_VALUE: i32 = 20_000;

/// What the first side nets when it wins `gain` and leaves a piece worth `exposed` on the square.
///
/// `recapture` is asked for each side in turn, the opponent first. It gives the value that the cheapest capture
/// leaves on the square, which is 0 for one that does not land. Either side stops when going on would cost it.
#[inline(always)]
pub fn swap(gain: i32, mut exposed: i32, mut recapture: impl FnMut() -> Option<i32>) -> i32 {
    let mut swap_list = ArrayVec::<i32, 16>::new();
    while exposed > 0 && !swap_list.is_full() {
        let Some(next) = recapture() else { break };
        swap_list.push(exposed);
        if exposed >= ROYAL_VALUE {
            break;
        }
        exposed = next;
    }
    gain - swap_list.iter().rev().fold(0, |reply, &value| (value - reply).max(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn net(gain: i32, exposed: i32, recapturers: &[i32]) -> i32 {
        let mut recapturers = recapturers.iter().copied();
        swap(gain, exposed, || recapturers.next())
    }

    #[test]
    fn each_side_stops_when_going_on_would_cost_it() {
        assert_eq!(net(100, 500, &[]), 100);
        assert_eq!(net(100, 500, &[100]), -400);
        assert_eq!(net(100, 300, &[900, 100]), 100);
        assert_eq!(net(100, 900, &[ROYAL_VALUE, 300, 100]), 100);
    }

    #[test]
    fn a_kill_that_does_not_land_ends_the_exchange() {
        assert_eq!(net(300, 0, &[100]), 300);
        assert_eq!(net(100, 300, &[0, 100]), -200);
    }
}
