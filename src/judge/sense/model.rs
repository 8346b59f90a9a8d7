//! The model, compiled in, for the lab and the tests. The Worker has `edge/judge_model.rs` instead.

use std::sync::LazyLock;

use judge_model::Network;

use super::{ModelError, Reader, Reading};

pub struct Model(Network);

impl Model {
    pub fn built_in() -> Result<&'static Self, ModelError> {
        static FILE: &[u8] = include_bytes!("../../../data/judge/model.onnx");
        static MODEL: LazyLock<Result<Model, ModelError>> =
            LazyLock::new(|| Network::load(FILE.to_vec()).map(Model).map_err(ModelError));
        MODEL.as_ref().map_err(Clone::clone)
    }
}

impl Reader for Model {
    fn read(&self, context: &str, bar: &str) -> Result<Reading, ModelError> {
        Reading::from_output(&self.0.read(context, bar).map_err(ModelError)?)
    }
}
