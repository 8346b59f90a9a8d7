//! Runs `data/judge/model.onnx`, which `training/export.py` writes.

use rten::{ModelOptions, ValueOrView, op_registry};
use rten_tensor::NdTensor;
use rten_text::models::{Model as _, WordPiece, WordPieceOptions};

use super::{Reader, Reading};

/// For the bar, and again for its context. 400 characters of English are about 100 tokens.
const MAX_TOKENS: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the judge's model: {0}")]
pub struct ModelError(String);

fn failed(error: impl ToString) -> ModelError {
    ModelError(error.to_string())
}

pub struct Model {
    network: rten::Model,
    vocabulary: WordPiece,
}

impl Model {
    pub fn load(file: Vec<u8>) -> Result<Self, ModelError> {
        // Operators that are not named here stay out of the Worker.
        let operators = op_registry!(
            Add,
            Cast,
            Concat,
            DequantizeLinear,
            Div,
            Gather,
            Gelu,
            LayerNormalization,
            MatMul,
            Mul,
            ReduceL2,
            ReduceMax,
            ReduceMean,
            Reshape,
            Softmax,
            Tanh,
            Transpose
        );
        let network = ModelOptions::with_ops(operators).load(file).map_err(failed)?;
        let tokens = network.metadata().get("vocabulary").ok_or(failed("it has no vocabulary"))?;
        let ids = tokens.split(' ').map(String::from).zip(0..).collect();
        let vocabulary = WordPiece::from_vocab(ids, WordPieceOptions::default());
        Ok(Self { network, vocabulary })
    }

    /// The model in `data/judge`. The Worker has it among the site's files instead, to start quickly.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Result<&'static Self, ModelError> {
        static FILE: &[u8] = include_bytes!("../../../data/judge/model.onnx");
        static MODEL: std::sync::LazyLock<Result<Model, ModelError>> =
            std::sync::LazyLock::new(|| Model::load(FILE.to_vec()));
        MODEL.as_ref().map_err(Clone::clone)
    }

    /// At most `MAX_TOKENS`, of which the last is `[SEP]`.
    fn tokens(&self, text: &str) -> Result<Vec<i32>, ModelError> {
        let encode = |word| self.vocabulary.encode(word).map_err(failed);
        let mut ids = Vec::new();
        for word in text.split(' ') {
            ids.extend(encode(word)?);
        }
        ids.truncate(MAX_TOKENS - 1);
        ids.extend(encode("[SEP]")?);
        Ok(ids.into_iter().map(u32::cast_signed).collect())
    }
}

impl Reader for Model {
    fn read(&self, context: &str, bar: &str) -> Result<Reading, ModelError> {
        let (context, bar) = (self.tokens(&format!("[CLS] {context}"))?, self.tokens(bar)?);
        let context_positions: Vec<i32> = (0..).take(context.len()).collect();
        let bar_positions: Vec<i32> = (0..).skip(context.len()).take(bar.len()).collect();
        let inputs = [context, context_positions, bar, bar_positions]
            .map(|values| ValueOrView::from(NdTensor::from_data([values.len()], values)));
        let inputs = self.network.input_ids().iter().copied().zip(inputs).collect();
        let outputs = self.network.run(inputs, self.network.output_ids(), None).map_err(failed)?;
        let output = outputs.into_iter().next().ok_or(failed("it has no output"))?;
        let (_, numbers) = output.into_shape_vec::<f32, 1>().map_err(failed)?;
        let &[rating, sense, attack, fresh, answer, performs] = numbers.as_slice() else {
            return Err(failed("it does not give six numbers"));
        };
        Ok(Reading { rating, sense, attack, fresh, answer, performs })
    }
}
