//! The solver, the sampler of hidden tiles, and rollouts.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use boneyard::Rules;
use boneyard::workloads::{self, BLOCK_SIZE};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

/// A few openings take most of the time, so each sample solves many.
fn solver(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (name, openings) in [("block", 1000), ("classic", 500), ("partners", 200)] {
        let mut solve = workloads::solving(preset(name), openings);
        group.throughput(Throughput::Elements(openings));
        group.bench_function(format!("{name}/{openings}-openings"), |bencher| {
            bencher.iter(&mut solve)
        });
    }
}

fn guessing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("guess");
    group.throughput(Throughput::Elements(BLOCK_SIZE)).sample_size(20);
    for name in ["classic", "partners", "cuban"] {
        group.bench_function(format!("{name}/sampler"), |bencher| {
            bencher.iter(workloads::sampling(preset(name)))
        });
        group.bench_function(format!("{name}/rollouts"), |bencher| {
            bencher.iter(workloads::rollouts(preset(name)))
        });
    }
}

criterion_group!(benches, solver, guessing);
criterion_main!(benches);
