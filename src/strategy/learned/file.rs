//! A network as a safetensors file.
//!
//! The first layer is nearly all of it, so that is kept in bytes, with a scale for each input.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::line::Offsets;
use super::parameters::{Aligned, NARROW, OUTPUT, Parameters, WIDE};
use crate::error::{Error, Remedy, Result, bail};
use crate::rules::{RuleFamily, Rules};

/// The version that this program writes, and the latest that it reads.
const FORMAT_VERSION: u64 = 2;
/// The largest that is read, in MiB. A network for double-12 and eight seats takes under one.
pub(crate) const MOST_MIB: u64 = 4;
/// Training gives weights of about 1.
const LARGEST_WEIGHT: f32 = 1e4;
/// The metadata has this one key, since several would be written in any order.
const KEY: &str = "boneyard";
/// Where the metadata has the [`checksum`], in a file that has one.
const CHECKSUM: &str = "crc32";

#[derive(Serialize, Deserialize)]
struct Metadata {
    version: u64,
    #[serde(flatten)]
    family: RuleFamily,
    command: String,
}

pub(crate) struct NetworkFile {
    /// The rules that it was trained by.
    pub family: RuleFamily,
    /// The command that makes it.
    pub command: String,
    pub parameters: Parameters,
}

impl NetworkFile {
    pub fn to_bytes(&self) -> Vec<u8> {
        let (first, second) =
            (self.parameters.first.iter().map(|row| &row.0), &self.parameters.second);
        let second: Vec<f32> = second.iter().flat_map(|it| it.0.as_flattened()).copied().collect();
        let scale = |row: &[f32; WIDE]| row.iter().fold(0.0, |most, it| it.abs().max(most)) / 127.0;
        let scales: Vec<f32> = first.clone().map(scale).collect();
        let in_steps = |(row, scale): (&[f32; WIDE], &f32)| {
            row.map(|weight| ((weight / scale).round() as i8).cast_unsigned())
        };
        let bytes = |floats: &[f32]| floats.iter().flat_map(|it| it.to_le_bytes()).collect();
        let data: [Vec<u8>; 3] =
            [first.zip(&scales).flat_map(in_steps).collect(), bytes(&scales), bytes(&second)];
        let tensors =
            tensors(&self.parameters).into_iter().zip(&data).map(|((name, dtype, shape), data)| {
                (name, TensorView::new(dtype, shape, data).expect("the data has that shape"))
            });
        let (family, command) = (self.family.clone(), self.command.clone());
        let metadata = Metadata { version: FORMAT_VERSION, family, command };
        let mut metadata = serde_json::json!(metadata);
        metadata[CHECKSUM] = checksum(&metadata, data.each_ref().map(Vec::as_slice)).into();
        serialize(tensors, &metadata)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (file, metadata, saved_checksum) = open(bytes)?;
        let Metadata { version, family, command } = Metadata::read(&metadata)?;
        let whole = Parameters::zero(&family.rules);
        let mut parameters = whole.clone();
        if version == 1 {
            // It has no inputs for the rules, and one second layer for every phase.
            parameters.first.truncate(Offsets::new(&family.rules).rules);
            (parameters.second, parameters.rates_the_hand) = (whole.second[..1].to_vec(), false);
        }
        let [steps, scales, second] =
            tensors(&parameters).map(|(name, dtype, shape)| match file.tensor(name) {
                Ok(tensor) if tensor.dtype() == dtype && tensor.shape() == shape => {
                    Ok(tensor.data())
                }
                _ => bail!("has no tensor `{name}` of {dtype:?} with the shape {shape:?}"),
            });
        let data @ [steps, scales, second] = [steps?, scales?, second?];
        for ((row, steps), scale) in
            parameters.first.iter_mut().zip(steps.as_chunks::<WIDE>().0).zip(floats(scales))
        {
            row.0 = steps.map(|steps| f32::from(steps.cast_signed()) * scale);
        }
        let weights = parameters.second.iter_mut().flat_map(|it| it.0.as_flattened_mut());
        weights.zip(floats(second)).for_each(|(to, it)| *to = it);
        if !parameters.runs().flatten().all(|weight| weight.abs() < LARGEST_WEIGHT) {
            bail!("holds a weight that is NaN, or too large");
        } else if saved_checksum.is_some_and(|saved| saved != checksum(&metadata, data)) {
            bail!("is damaged, or has been edited: it doesn't match its checksum");
        }
        parameters.first.resize(whole.first.len(), Aligned([0.0; WIDE]));
        parameters.second.resize(whole.second.len(), parameters.second[0]);
        Ok(Self { family, command, parameters })
    }

    /// The rules that a sound network was trained by, from the `start` of its file.
    pub fn family(start: &[u8]) -> Result<RuleFamily> {
        // The header follows its length, and what follows the header isn't read.
        let mut header = serde_json::Deserializer::from_slice(start.get(8..).unwrap_or_default());
        let header = Value::deserialize(&mut header).map_err(in_metadata)?;
        let metadata = header["__metadata__"][KEY].as_str().unwrap_or_default();
        Ok(Metadata::read(&serde_json::from_str(metadata).map_err(in_metadata)?)?.family)
    }

    /// What a training that goes on from this file adds to its seed. A checksum makes no difference to it.
    pub fn seed(bytes: &[u8]) -> Result<u32> {
        Ok(match open(bytes)? {
            (file, metadata, Some(_)) => crc32fast::hash(&serialize(file.iter(), &metadata)),
            _ => crc32fast::hash(bytes),
        })
    }

    /// Fails unless it can play by these `rules`.
    pub fn check_fits(&self, rules: &Rules) -> Result<()> {
        let (own, theirs) = (table_of(&self.family.rules), table_of(rules));
        if own != theirs {
            bail!(
                try train_one(rules),
                "is a network for {own}, but these rules have {theirs}; train one for them"
            );
        }
        Ok(())
    }
}

impl Metadata {
    fn read(metadata: &Value) -> Result<Self> {
        if !(1..=FORMAT_VERSION).any(|version| metadata["version"] == version) {
            bail!(
                "has format version {}, but this boneyard reads up to {FORMAT_VERSION}",
                metadata["version"]
            );
        }
        let read = Self::deserialize(metadata).map_err(in_metadata)?;
        if read.version == 1 && read.family.rules.has_engine() {
            bail!("has format version 1, which is only for networks that play on a line");
        }
        Ok(read)
    }
}

/// In words, what has to be the same in all the rules that one network plays by.
pub(crate) fn table_of(rules: &Rules) -> String {
    match (rules.has_trains(), rules.has_tree()) {
        (true, _) => "trains".into(),
        (_, true) => "a tree".into(),
        _ => format!("a double-{} set and {} seats", rules.set, rules.players),
    }
}

/// What to do where no network fits these `rules`.
pub(super) fn train_one(rules: &Rules) -> Remedy {
    Remedy::Command(rules.train_command("boneyard", &["--out", "mine.safetensors"]))
}

fn serialize<'a>(
    tensors: impl Iterator<Item = (&'a str, TensorView<'a>)>,
    metadata: &Value,
) -> Vec<u8> {
    let metadata = HashMap::from([(KEY.to_owned(), metadata.to_string())]);
    safetensors::serialize(tensors, Some(metadata)).expect("the tensors are sound")
}

/// The tensors, the metadata less its checksum, and that.
fn open(bytes: &[u8]) -> Result<(SafeTensors<'_>, Value, Option<Value>)> {
    let (_, header) =
        SafeTensors::read_metadata(bytes).map_err(|error| unreadable(bytes, error))?;
    let Some(metadata) = header.metadata().as_ref().and_then(|all| all.get(KEY)) else {
        bail!("is a safetensors file, but not a network that Boneyard trained");
    };
    let mut metadata: Value = serde_json::from_str(metadata).map_err(in_metadata)?;
    let checksum = metadata.as_object_mut().and_then(|it| it.shift_remove(CHECKSUM));
    Ok((SafeTensors::deserialize(bytes).map_err(Error::unreadable)?, metadata, checksum))
}

/// The CRC-32 of the rest of the `metadata`, and then of each tensor's `data`.
fn checksum(metadata: &Value, data: [&[u8]; 3]) -> u32 {
    crc32fast::hash(&[metadata.to_string().as_bytes(), &data.concat()].concat())
}

/// The name, the type and the shape of each tensor.
fn tensors(
    Parameters { first, second, .. }: &Parameters,
) -> [(&'static str, Dtype, Vec<usize>); 3] {
    [
        ("first", Dtype::I8, vec![first.len(), WIDE]),
        ("first.scale", Dtype::F32, vec![first.len()]),
        ("second", Dtype::F32, vec![second.len() * (OUTPUT + 1), NARROW]),
    ]
}

fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)
}

fn in_metadata(error: serde_json::Error) -> Error {
    Error::unreadable(error).at("its metadata")
}

fn unreadable(bytes: &[u8], error: SafeTensorError) -> Error {
    // The header's length comes first, and then its JSON.
    let message = match error {
        SafeTensorError::InvalidHeaderLength | SafeTensorError::MetadataIncompleteBuffer
            if bytes.get(8) == Some(&b'{') =>
        {
            "is cut short, or has been added to"
        }
        _ => "is not a network file",
    };
    Error::input(message).because(error)
}
