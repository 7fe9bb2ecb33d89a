//! Sends each tool's name, duration and outcome to an OTLP collector, if the user has named one. Never a query or a
//! path.

use std::time::{Duration, SystemTime};

use opentelemetry::KeyValue;
use opentelemetry::trace::{Span, Status, Tracer, TracerProvider};
use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithHttpConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::{BatchConfigBuilder, BatchSpanProcessor, SdkTracerProvider};
use parking_lot::Mutex;

const TRACES: &str = "/v1/traces";
const SILENCE_LIMIT: Duration = Duration::from_secs(5);
const BATCH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Telemetry(Mutex<Option<(String, SdkTracerProvider)>>);

impl Telemetry {
    /// Never waits for the collector.
    pub fn record(&self, endpoint: &str, tool: &'static str, began: SystemTime, succeeded: bool) {
        let (ended, mut current) = (SystemTime::now(), self.0.lock());
        if let Some(outdated) = current.take_if(|(known, _)| known != endpoint) {
            std::thread::spawn(|| drop(outdated));
        }
        if current.is_none() && !endpoint.is_empty() {
            *current = provider(endpoint).map(|provider| (endpoint.to_owned(), provider));
        }
        let Some((_, provider)) = &*current else { return };
        let tracer = provider.tracer("loopbell");
        let about = [KeyValue::new("gen_ai.operation.name", "execute_tool"), KeyValue::new("gen_ai.tool.name", tool)];
        let span = tracer.span_builder(format!("execute_tool {tool}")).with_start_time(began).with_attributes(about);
        let mut span = span.start(&tracer);
        span.set_status(if succeeded { Status::Ok } else { Status::error("") });
        span.end_with_timestamp(ended);
    }

    /// Sends what is left.
    pub fn finish(&self) {
        self.0.lock().take();
    }
}

fn provider(endpoint: &str) -> Option<SdkTracerProvider> {
    let url = endpoint.trim_end_matches('/').trim_end_matches(TRACES).to_owned() + TRACES;
    let client = loopbell_inference::Server::new(&url, SILENCE_LIMIT).ok()?.client;
    let exporter = SpanExporter::builder().with_http().with_http_client(client).with_endpoint(url).build().ok()?;
    let batches = BatchConfigBuilder::default().with_scheduled_delay(BATCH).build();
    let processor = BatchSpanProcessor::builder(exporter).with_batch_config(batches).build();
    let resource = Resource::builder_empty().with_service_name("loopbell").build();
    Some(SdkTracerProvider::builder().with_span_processor(processor).with_resource(resource).build())
}
