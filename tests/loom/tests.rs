use std::sync::Arc;

use loom::sync::atomic::AtomicBool;
use loom::sync::atomic::Ordering::Relaxed;
use loom::thread;

use super::mailbox::{Mailbox, Mailboxes};
use super::node::{Id, Memo, Nodes, Quadrants, acquire_results};
use super::table::{Cursor, Table};

const KEY: Quadrants = [1, 2, 3, 4];
const OTHER_KEY: Quadrants = [5, 6, 7, 8];
const LEVEL: u32 = 7;

/// Its one bucket makes all keys collide.
fn table() -> Arc<Table<Quadrants>> {
    Arc::new(Table::new(0).unwrap())
}

fn intern(table: &Table<Quadrants>, key: Quadrants) -> Id {
    let mut index = [0];
    assert!(table.intern(&mut Cursor::default(), &[key], &mut index, |_| ()).is_ok());
    index[0]
}

/// Runs `work` on another thread.
fn spawn<T: 'static, R: 'static>(
    shared: &Arc<T>,
    work: impl FnOnce(&T) -> R + 'static,
) -> thread::JoinHandle<R> {
    let shared = shared.clone();
    thread::spawn(move || work(&shared))
}

/// Spins until there is a value.
fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    loop {
        match look() {
            Some(value) => return value,
            None => thread::yield_now(),
        }
    }
}

#[test]
fn a_node_that_is_found_has_no_memo_from_before_a_collection() {
    loom::model(|| {
        let (table, is_added) = (table(), Arc::new(AtomicBool::new(false)));
        let nodes = Nodes(table.entries());
        (1..3).for_each(|unused| nodes.set_memo(unused, Memo::new(9, 1)));
        let flag = is_added.clone();
        let other = spawn(&table, move |table| {
            intern(table, KEY);
            flag.store(true, Relaxed);
        });
        wait_for(|| is_added.load(Relaxed).then_some(()));
        assert!(nodes.memo(intern(&table, KEY)) == Memo::NONE);
        other.join().unwrap();
    });
}

#[test]
fn two_threads_that_add_one_key_get_one_index() {
    loom::model(|| {
        let table = table();
        let other = spawn(&table, |table| intern(table, KEY));
        let index = intern(&table, KEY);
        assert_eq!(table.get(index), KEY);
        assert_eq!(other.join().unwrap(), index);
    });
}

#[test]
fn two_keys_that_race_for_one_slot_are_both_found_again() {
    loom::model(|| {
        let table = table();
        let other = spawn(&table, |table| intern(table, OTHER_KEY));
        let indices = [intern(&table, KEY), other.join().unwrap()];
        assert_eq!(indices.map(|index| table.get(index)), [KEY, OTHER_KEY]);
        assert_eq!([KEY, OTHER_KEY].map(|key| intern(&table, key)), indices);
    });
}

#[test]
fn the_result_in_a_memo_is_a_whole_node() {
    loom::model(|| {
        let table = table();
        let node = intern(&table, KEY);
        let reader = spawn(&table, move |table| {
            let memo = Nodes(table.entries()).memo(node);
            acquire_results();
            assert!(memo == Memo::NONE || table.get(memo.result()) == OTHER_KEY);
        });
        Nodes(table.entries()).set_memo(node, Memo::new(intern(&table, OTHER_KEY), 1));
        reader.join().unwrap();
    });
}

fn send(mailbox: &Mailbox, nodes: &[Id], level: u32) -> usize {
    Mailboxes::new(std::slice::from_ref(mailbox)).send(nodes, level)
}

fn receive(mailbox: &Mailbox) -> Option<(u32, Vec<Id>)> {
    let mut nodes = Vec::new();
    Some((mailbox.receive(&mut nodes)?, nodes))
}

fn open_mailbox() -> Arc<Mailbox> {
    let mailbox = Mailbox::default();
    mailbox.ask(LEVEL);
    Arc::new(mailbox)
}

#[test]
fn a_node_that_is_received_is_whole() {
    loom::model(|| {
        let (table, mailbox) = (table(), open_mailbox());
        let address = mailbox.clone();
        let sender = spawn(&table, move |table| send(&address, &[intern(table, KEY)], LEVEL));
        let (level, nodes) = wait_for(|| receive(&mailbox));
        assert_eq!((level, nodes.len()), (LEVEL, 1));
        assert_eq!(table.get(nodes[0]), KEY);
        assert_eq!(sender.join().unwrap(), 1);
    });
}

#[test]
fn of_two_senders_and_a_withdrawal_exactly_one_wins() {
    loom::model(|| {
        let mailbox = open_mailbox();
        let senders = [1, 2].map(|node| spawn(&mailbox, move |to| send(to, &[node], LEVEL)));
        let has_withdrawn = mailbox.withdraw(LEVEL);
        match (has_withdrawn, senders.map(|sender| sender.join().unwrap()), receive(&mailbox)) {
            (true, [0, 0], None) => {}
            (false, [1, 0], Some((LEVEL, nodes))) => assert_eq!(nodes, [1]),
            (false, [0, 1], Some((LEVEL, nodes))) => assert_eq!(nodes, [2]),
            outcome => panic!("{outcome:?}"),
        }
    });
}

#[test]
fn a_second_message_does_not_mix_with_the_first() {
    loom::model(|| {
        let mailbox = open_mailbox();
        let first = spawn(&mailbox, |to| send(to, &[1, 2], LEVEL));
        assert_eq!(wait_for(|| receive(&mailbox)), (LEVEL, vec![1, 2]));
        let second = spawn(&mailbox, |to| send(to, &[3], LEVEL - 1));
        mailbox.ask(LEVEL);
        let sent = [first, second].map(|sender| sender.join().unwrap());
        assert_eq!(receive(&mailbox), (sent == [2, 1]).then(|| (LEVEL - 1, vec![3])));
    });
}
