//! Shuffling, dealing, move generation and whole games.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use boneyard::workloads::{self, BLOCK_SIZE};
use boneyard::{Pile, Rules};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rand_pcg::Pcg64Mcg;

fn shuffles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("shuffle");
    let (mut pile, mut rng) = (Pile::default(), Pcg64Mcg::new(1));
    pile.new_stack6();
    group.bench_function("fisher-yates", |bencher| bencher.iter(|| pile.shuffle(&mut rng)));
    group
        .bench_function("by-drawing", |bencher| bencher.iter(|| pile.shuffle_by_drawing(&mut rng)));
    group.bench_function("by-swapping", |bencher| {
        bencher.iter(|| pile.shuffle_by_swapping(&mut rng))
    });
}

fn dealing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("deal");
    group.throughput(Throughput::Elements(BLOCK_SIZE));
    for (name, in_lanes) in [("scalar", false), ("vector", true)] {
        group.bench_function(name, |bencher| {
            bencher.iter(workloads::dealing(Rules::default(), in_lanes))
        });
    }
}

fn move_generation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("moves");
    group.throughput(Throughput::Elements(BLOCK_SIZE));
    let (bitmask, scan) = workloads::move_generation(Rules::default());
    assert_eq!(bitmask(), scan(), "both ways must find the same tiles");
    group.bench_function("bitmask", |bencher| bencher.iter(&bitmask));
    group.bench_function("pile-scan", |bencher| bencher.iter(&scan));
}

fn games(criterion: &mut Criterion) {
    const GAMES: u64 = 16_384;
    let mut group = criterion.benchmark_group("games");
    group.throughput(Throughput::Elements(GAMES)).sample_size(20);
    for (preset, strategy) in [
        ("classic", "most-connections"),
        ("classic", "weighted"),
        ("partners", "most-connections"),
        ("cuban", "most-connections"),
    ] {
        for (kernel, play) in
            workloads::games(Rules::preset(preset).unwrap(), [strategy, "heaviest-first"], GAMES)
        {
            group.bench_function(format!("{preset}/{strategy}/{kernel}"), |bencher| {
                bencher.iter(&play)
            });
        }
    }
}

criterion_group!(benches, shuffles, dealing, move_generation, games);
criterion_main!(benches);
