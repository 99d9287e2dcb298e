//! The weights file: a 16-byte header, 16-bit weights and a CRC-32C, all little-endian.

use super::features::PLANES;
use super::shape::{CHANNELS, LAYERS, Shape};
use crate::{Result, error};
use crc32c::crc32c;

const MAGIC: &[u8; 8] = b"ASHGONET";
/// Raise it when the features or the layout change.
const VERSION: u16 = 1;
const HEADER: usize = 16;

pub(crate) fn encode(shape: Shape, weights: &[i16]) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend([VERSION, PLANES as u16, CHANNELS as u16, shape.0.into()].map(u16::to_le_bytes).as_flattened());
    bytes.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(crc32c(&bytes).to_le_bytes());
    bytes
}

/// The network at the start of `bytes`, and whatever follows it.
pub(crate) fn decode(bytes: &[u8]) -> Result<(Shape, Vec<i16>, &[u8])> {
    if bytes.len() < HEADER || !bytes.starts_with(MAGIC) {
        return Err(error!("这不是围棋网络的权重文件", "this is not a file of Go weights"));
    }
    let [version, planes, channels, layers] = [8, 10, 12, 14].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    if version != VERSION {
        return Err(error!(
            "权重文件的格式版本是 {version}，本程序只能读版本 {VERSION}",
            "the weights are in format {version}, and this program reads format {VERSION}"
        ));
    }
    let damaged = || error!("权重文件已损坏：长度或校验和不符", "the weights are damaged: wrong length or checksum");
    let fits = usize::from(planes) == PLANES && usize::from(channels) == CHANNELS;
    let shape =
        u8::try_from(layers).ok().filter(|layers| fits && LAYERS.contains(layers)).map(Shape).ok_or_else(damaged)?;
    let (file, rest) = bytes.split_at_checked(HEADER + 2 * shape.weights() + 4).ok_or_else(damaged)?;
    let body = checked(file).ok_or_else(damaged)?;
    Ok((shape, body[HEADER..].chunks_exact(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect(), rest))
}

/// The bytes before a closing checksum, if it is right.
pub(crate) fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (body, sum) = bytes.split_last_chunk()?;
    (crc32c(body) == u32::from_le_bytes(*sum)).then_some(body)
}
