//! A map that remembers which of its rows must be stored again.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::to_string as to_json;

use crate::platform::Rows;

pub struct Table<K, V> {
    /// Starts the key of each stored row.
    prefix: &'static str,
    rows: BTreeMap<K, V>,
    changed: BTreeSet<K>,
}

impl<K: Ord + Clone + Serialize + DeserializeOwned, V: Serialize + DeserializeOwned> Table<K, V> {
    pub fn load(prefix: &'static str, stored: &Rows) -> serde_json::Result<Self> {
        let ours =
            stored.iter().filter_map(|(key, value)| Some((key.strip_prefix(prefix)?, value)));
        let rows =
            ours.map(|(key, value)| Ok((serde_json::from_str(key)?, serde_json::from_str(value)?)));
        Ok(Self {
            prefix,
            rows: rows.collect::<serde_json::Result<_>>()?,
            changed: BTreeSet::new(),
        })
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.changed.insert(key.clone());
        self.rows.insert(key, value);
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let removed = self.rows.remove(key)?;
        self.changed.insert(key.clone());
        Some(removed)
    }

    pub fn edit(&mut self, key: &K) -> Option<&mut V> {
        let row = self.rows.get_mut(key)?;
        self.changed.insert(key.clone());
        Some(row)
    }

    pub fn edit_or_default(&mut self, key: &K) -> &mut V
    where
        V: Default,
    {
        self.changed.insert(key.clone());
        self.rows.entry(key.clone()).or_default()
    }

    /// For a change that is not worth a write, and that a restart may lose.
    pub fn edit_unstored(&mut self, key: &K) -> Option<&mut V> {
        self.rows.get_mut(key)
    }

    pub fn edit_all_unstored(&mut self) -> impl Iterator<Item = &mut V> {
        self.rows.values_mut()
    }

    /// The keys of the rows that pass `test`, owned, so that the table can be changed meanwhile.
    pub fn keys_where(&self, test: impl Fn(&V) -> bool) -> Vec<K> {
        self.rows.iter().filter(|(_, value)| test(value)).map(|(key, _)| key.clone()).collect()
    }

    pub fn changed(&self) -> impl Iterator<Item = &K> {
        self.changed.iter()
    }

    pub fn take_writes(
        &mut self,
    ) -> impl Iterator<Item = serde_json::Result<(String, Option<String>)>> {
        std::mem::take(&mut self.changed).into_iter().map(|key| {
            let row = self.rows.get(&key).map(to_json).transpose()?;
            Ok((format!("{}{}", self.prefix, to_json(&key)?), row))
        })
    }
}

impl<K, V> Deref for Table<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}
