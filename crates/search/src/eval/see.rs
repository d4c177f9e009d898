//! The swap algorithm of static exchange evaluation (SEE).

/// What a royal piece is worth in an exchange: more than any army.
pub const ROYAL_VALUE: i32 = 20_000;

/// Whether the first side nets at least 0, if it is `balance` ahead and has left a piece worth `exposed` on the square.
///
/// `recapture` is asked for each side in turn, the opponent first, while the answer is open. It gives the value that
/// the cheapest capture leaves on the square, which is 0 for one that does not land.
#[inline(always)]
pub fn swap(mut balance: i32, mut exposed: i32, mut recapture: impl FnMut() -> Option<i32>) -> bool {
    if balance < 0 {
        return false;
    }
    // The balance is that of the side that captured last, which would be content to stop here.
    let mut holds = true;
    while balance < exposed {
        let Some(next) = recapture() else { break };
        (balance, holds) = (exposed - balance - 1, !holds);
        if exposed >= ROYAL_VALUE {
            break;
        }
        exposed = next;
    }
    holds
}

#[cfg(test)]
mod tests {
    use super::*;

    fn net(gain: i32, exposed: i32, recapturers: &[i32]) -> i32 {
        let reaches = |threshold: &i32| {
            let mut recapturers = recapturers.iter().copied();
            swap(gain - threshold, exposed, || recapturers.next())
        };
        (-1_000..1_000).take_while(reaches).last().unwrap()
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
