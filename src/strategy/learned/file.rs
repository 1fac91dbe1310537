//! A network as a safetensors file.
//!
//! The first layer is nearly all of it, so that is kept in bytes, with a scale for each input.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::parameters::{NARROW, Parameters, WIDE};
use crate::error::{Error, Remedy, Result, bail};
use crate::rules::Rules;

/// The version that this program writes, and that it reads.
const FORMAT_VERSION: u64 = 1;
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
    rules: Rules,
    command: String,
}

pub(crate) struct NetworkFile {
    /// Those that it was trained by.
    pub rules: Rules,
    /// The command that makes it.
    pub command: String,
    pub parameters: Parameters,
}

impl NetworkFile {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Parameters { first, second } = &self.parameters;
        let scale = |row: &[f32; WIDE]| row.iter().fold(0.0, |most, it| it.abs().max(most)) / 127.0;
        let scales: Vec<f32> = first.iter().map(scale).collect();
        let in_steps = |(row, scale): (&[f32; WIDE], &f32)| {
            row.map(|weight| ((weight / scale).round() as i8).cast_unsigned())
        };
        let bytes = |floats: &[f32]| floats.iter().flat_map(|it| it.to_le_bytes()).collect();
        let data: [Vec<u8>; 3] = [
            first.iter().zip(&scales).flat_map(in_steps).collect(),
            bytes(&scales),
            bytes(second.as_flattened()),
        ];
        let tensors =
            tensors(&self.parameters).into_iter().zip(&data).map(|((name, dtype, shape), data)| {
                (name, TensorView::new(dtype, shape, data).expect("the data has that shape"))
            });
        let metadata =
            Metadata { version: FORMAT_VERSION, rules: self.rules, command: self.command.clone() };
        let mut metadata = serde_json::json!(metadata);
        metadata[CHECKSUM] = checksum(&metadata, data.each_ref().map(Vec::as_slice)).into();
        serialize(tensors, &metadata)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (file, metadata, saved_checksum) = open(bytes)?;
        if metadata["version"] != FORMAT_VERSION {
            bail!(
                "has format version {}, but this boneyard reads {FORMAT_VERSION}",
                metadata["version"]
            );
        }
        let Metadata { rules, command, .. } =
            Metadata::deserialize(&metadata).map_err(in_metadata)?;

        let mut parameters = Parameters::zero(&rules);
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
            *row = steps.map(|steps| f32::from(steps.cast_signed()) * scale);
        }
        parameters
            .second
            .as_flattened_mut()
            .iter_mut()
            .zip(floats(second))
            .for_each(|(to, it)| *to = it);
        if !parameters.layers().into_iter().flatten().all(|weight| weight.abs() < LARGEST_WEIGHT) {
            bail!("holds a weight that is NaN, or too large");
        } else if saved_checksum.is_some_and(|saved| saved != checksum(&metadata, data)) {
            bail!("is damaged, or has been edited: it doesn't match its checksum");
        }
        Ok(Self { rules, command, parameters })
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
        let table = |it: &Rules| format!("a double-{} set and {} seats", it.set, it.players);
        if table(&self.rules) != table(rules) {
            bail!(
                try train_one(rules),
                "is a network for {}, but these rules have {}; train one for them",
                table(&self.rules),
                table(rules)
            );
        }
        Ok(())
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
fn tensors(Parameters { first, second }: &Parameters) -> [(&'static str, Dtype, Vec<usize>); 3] {
    [
        ("first", Dtype::I8, vec![first.len(), WIDE]),
        ("first.scale", Dtype::F32, vec![first.len()]),
        ("second", Dtype::F32, vec![second.len(), NARROW]),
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
