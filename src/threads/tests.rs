use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::sync::{Arc, Barrier, Mutex};
use std::thread;
use std::time::Duration;

use super::{Queue, Threads, Work};
use crate::error::{Error, ErrorKind, Result};

fn queue(count: usize) -> Queue {
    Threads { count, ..Threads::default() }.start().unwrap()
}

/// The results that were shown, and how it ended.
fn collect(
    queue: &Queue,
    count: u64,
    work: impl Fn(u64) -> Result<u64> + Send + Sync + 'static,
) -> (Vec<u64>, Result<()>) {
    let mut seen = Vec::new();
    let note = |result| {
        seen.push(result);
        true
    };
    let ending = queue.each(count, move |number, _| work(number), note);
    (seen, ending)
}

#[test]
fn results_come_in_order_from_every_thread_of_a_rayon_pool() {
    for threads in [1, 2, 5] {
        // The first jobs can only finish if each has a thread of its own.
        let all_busy = Barrier::new(threads);
        let (seen, ending) = collect(&queue(threads), 200, move |number| {
            assert!(rayon::current_thread_index().is_some());
            if number < threads as u64 {
                all_busy.wait();
            }
            thread::sleep(Duration::from_micros(number % 7 * 100));
            Ok(number * number)
        });
        assert_eq!((seen, ending), ((0..200).map(|it| it * it).collect(), Ok(())));
    }
}

#[test]
fn the_threads_run_only_a_little_ahead_of_a_slow_reader() {
    let begun = Arc::new(AtomicU64::new(0));
    let count = Arc::clone(&begun);
    let work = move |number, _: &_| Ok((number, count.fetch_add(1, Relaxed)));
    let read = |(number, _)| {
        thread::sleep(Duration::from_millis(2));
        assert!(begun.load(Relaxed) <= number + 1 + 8 * 3);
        number < 40
    };
    queue(3).each(u64::MAX, work, read).unwrap();
}

#[test]
fn the_first_failure_in_order_is_the_one_reported() {
    let (seen, ending) = collect(&queue(4), 100, |number| {
        thread::sleep(Duration::from_millis(if number == 3 { 30 } else { 0 }));
        if number < 3 { Ok(number) } else { Err(Error::player(number)) }
    });
    assert_eq!((seen, ending), (vec![0, 1, 2], Err(Error::player(3))));
}

#[test]
fn a_panic_is_an_error_and_leaves_the_pool_usable() {
    struct NeverStarts;
    impl Work for NeverStarts {
        type Job = ();
        type Output = ();

        fn jobs(&self) -> impl Iterator<Item = ()> + Send {
            std::iter::once(())
        }

        fn worker<'a>(&'a self, halt: &'a AtomicBool) -> impl FnMut(()) -> Result<()> {
            assert!(halt.load(Relaxed), "a player can't be made");
            Ok
        }
    }
    let queue = queue(2);
    let (_, ending) = collect(&queue, u64::MAX, |it| if it == 2 { panic!() } else { Ok(it) });
    assert_eq!(ending.unwrap_err().kind(), ErrorKind::Player);
    assert_eq!(queue.in_order(NeverStarts, |()| Ok(true)).unwrap_err().kind(), ErrorKind::Player);
    assert_eq!(collect(&queue, 2, Ok), (vec![0, 1], Ok(())));
}

#[test]
fn a_stop_does_not_wait_for_a_job_that_is_stuck() {
    let threads = Threads { count: 2, ..Threads::default() };
    let (stop, (release, stuck)) = (Arc::clone(&threads.stop), channel::<()>());
    let stuck = Mutex::new(stuck);
    let (seen, ending) = collect(&threads.start().unwrap(), 1, move |number| {
        stop.store(true, Relaxed);
        let _ = stuck.lock().unwrap().recv();
        Ok(number)
    });
    assert_eq!((seen, ending), (vec![], Ok(())));
    drop(release);
}

#[test]
fn with_no_pool_the_caller_works_until_it_fails_or_is_stopped() {
    let (alone, caller) = (Queue { pool: None, stop: Arc::default() }, thread::current().id());
    let (seen, ending) = collect(&alone, 9, move |number| {
        assert_eq!(thread::current().id(), caller);
        if number == 3 { Err(Error::player("lost")) } else { Ok(number) }
    });
    assert_eq!((seen, ending), (vec![0, 1, 2], Err(Error::player("lost"))));

    let stop = Arc::clone(&alone.stop);
    let stopping = move |number| {
        stop.store(number == 1, Relaxed);
        Ok(number)
    };
    assert_eq!(collect(&alone, 9, stopping), (vec![0, 1], Ok(())));
}
