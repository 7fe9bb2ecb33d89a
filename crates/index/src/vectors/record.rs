//! A vector at one byte a number, and its record in the file: key, scale, numbers, checksum.

use crate::ChunkKey;

const CHECKSUM: usize = 4;

pub struct Vector {
    scale: f32,
    numbers: Box<[i8]>,
}

impl Vector {
    pub fn new(numbers: &[f32]) -> Self {
        let scale = numbers.iter().fold(f32::EPSILON, |most, number| most.max(number.abs())) / 127.0;
        Self { scale, numbers: numbers.iter().map(|number| (number / scale).round() as i8).collect() }
    }

    pub fn dot(&self, other: &Self) -> f32 {
        let sum: i32 = self.numbers.iter().zip(&other.numbers).map(|(a, b)| i32::from(*a) * i32::from(*b)).sum();
        sum as f32 * self.scale * other.scale
    }

    /// Another processor may round the other way.
    pub fn matches(&self, other: &Self) -> bool {
        self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(|(a, b)| a.abs_diff(*b) <= 1)
    }

    pub fn record_size(&self) -> usize {
        size_of::<u64>() + size_of::<f32>() + self.numbers.len() + CHECKSUM
    }

    pub fn record(&self, key: ChunkKey) -> Vec<u8> {
        let mut record = [&key.0.to_le_bytes()[..], &self.scale.to_le_bytes()].concat();
        record.extend(self.numbers.iter().map(|number| number.cast_unsigned()));
        let checksum = blake3::hash(&record);
        record.extend(&checksum.as_bytes()[..CHECKSUM]);
        record
    }

    pub fn from_record(record: &[u8]) -> Option<(ChunkKey, Self)> {
        let (content, checksum) = record.split_last_chunk::<CHECKSUM>()?;
        let (key, rest) = content.split_first_chunk()?;
        let (scale, numbers) = rest.split_first_chunk()?;
        let vector = Self {
            scale: f32::from_le_bytes(*scale),
            numbers: numbers.iter().map(|byte| byte.cast_signed()).collect(),
        };
        blake3::hash(content).as_bytes().starts_with(checksum).then_some((ChunkKey(u64::from_le_bytes(*key)), vector))
    }
}
