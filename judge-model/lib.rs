//! Runs `data/judge/model.onnx`, which `training/export.py` writes. It is a crate of its own so that
//! the Worker can hold it as a second wasm module, which a cold start need not compile.

use rten::{ModelOptions, ValueOrView, op_registry};
use rten_tensor::NdTensor;
use rten_text::models::{Model as _, WordPiece, WordPieceOptions};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// For the bar, and again for its context. 400 characters of English are about 100 tokens.
const MAX_TOKENS: usize = 128;

fn failed(error: impl ToString) -> String {
    error.to_string()
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Network {
    graph: rten::Model,
    vocabulary: WordPiece,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Network {
    pub fn load(file: Vec<u8>) -> Result<Self, String> {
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
        let graph = ModelOptions::with_ops(operators).load(file).map_err(failed)?;
        let tokens = graph.metadata().get("vocabulary").ok_or("it has no vocabulary")?;
        let ids = tokens.split(' ').map(String::from).zip(0..).collect();
        let vocabulary = WordPiece::from_vocab(ids, WordPieceOptions::default());
        Ok(Self { graph, vocabulary })
    }

    /// The model's output, with a number for each of its scales.
    pub fn read(&self, context: &str, bar: &str) -> Result<Vec<f32>, String> {
        let (context, bar) = (self.tokens(&format!("[CLS] {context}"))?, self.tokens(bar)?);
        let context_positions: Vec<i32> = (0..).take(context.len()).collect();
        let bar_positions: Vec<i32> = (0..).skip(context.len()).take(bar.len()).collect();
        let inputs = [context, context_positions, bar, bar_positions]
            .map(|values| ValueOrView::from(NdTensor::from_data([values.len()], values)));
        let inputs = self.graph.input_ids().iter().copied().zip(inputs).collect();
        let outputs = self.graph.run(inputs, self.graph.output_ids(), None).map_err(failed)?;
        let output = outputs.into_iter().next().ok_or("it has no output")?;
        let (_, numbers) = output.into_shape_vec::<f32, 1>().map_err(failed)?;
        Ok(numbers)
    }

    /// At most `MAX_TOKENS`, of which the last is `[SEP]`.
    fn tokens(&self, text: &str) -> Result<Vec<i32>, String> {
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
