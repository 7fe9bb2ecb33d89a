//! `loopbell mcp`: the tools, for any MCP client, over standard input and output.

use std::path::PathBuf;

use loopbell_model::{Code, Language, Problem};
use loopbell_settings::{Folders, catalogue, problem, text};
use loopbell_tools::{Caller, TOOLS, Tool, admit};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use super::{Shell, brief, settings};

struct Server {
    folders: Folders,
    directory: PathBuf,
    caller: Caller,
}

pub async fn serve(Shell { folders, directory, caller, .. }: Shell, root: Option<PathBuf>) -> Result<(), Problem> {
    catalogue::speak(Language::English);
    let directory = root.unwrap_or(directory);
    // The user's configuration says where the client works, but an agent's shell has no such say.
    let caller = match caller {
        Caller::User => Caller::Unsupervised(directory.clone()),
        agent => agent,
    };
    let failed = |cause: String| problem!(Code::Failed, "mcp-failed", cause = cause);
    let running = Server { folders, directory, caller }.serve(rmcp::transport::stdio()).await;
    let ended = running.map_err(|error| failed(error.to_string()))?.waiting().await;
    ended.map(drop).map_err(|error| failed(error.to_string()))
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let config = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("loopbell", env!("CARGO_PKG_VERSION")));
        if super::bridge::steers(&settings(&self.folders), &self.directory) {
            config.with_instructions(text!("agent-steer-rule"))
        } else {
            config
        }
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let listed = TOOLS.iter().map(|tool| {
            let (description, schema) = tool.describe();
            let hints = ToolAnnotations::new().read_only(tool.only_reads()).destructive(false).open_world(false);
            rmcp::model::Tool::new(tool.name, description, schema).with_annotations(hints)
        });
        Ok(ListToolsResult::with_all_items(listed.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool =
            Tool::named(&request.name).map_err(|problem| ErrorData::invalid_params(problem.to_string(), None))?;
        let answer = async {
            let arguments = request.arguments.unwrap_or_default();
            let admitted = admit(tool, arguments, &self.directory, &self.caller, &settings(&self.folders))?;
            brief(&self.folders, tool, admitted.call).await
        };
        let answer = context.ct.run_until_cancelled(answer).await;
        let result = match answer.unwrap_or_else(|| Err(problem!(Code::Failed, "index-cancelled"))) {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(problem) => CallToolResult::error(vec![ContentBlock::text(problem.to_string())]),
        };
        Ok(result.into())
    }
}
