import { type Tool as ListedTool, Server } from '@modelcontextprotocol/server';
import { VERSION } from '../lib/version.ts';
import type { Session } from '../tools/kit/session.ts';
import { DEFINITIONS } from './definitions.ts';
import { instructionsFor } from './instructions.ts';
import { servePrompts } from './prompts/serve.ts';
import { serveResources } from './resources/serve.ts';
import { annotationsOf, listedTools } from './toolsets.ts';

function listing({ toolset, policy }: Session): ListedTool[] {
  return listedTools(DEFINITIONS, toolset, policy).map((tool) => ({
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: tool.inputSchema as ListedTool['inputSchema'],
    annotations: annotationsOf(tool, policy),
    // Earlier hosts read the flat key.
    ...(tool.app && { _meta: { ui: { resourceUri: tool.app }, 'ui/resourceUri': tool.app } }),
  }));
}

/** The catalogue as an MCP server. It is cheap to make, because HTTP makes one for every request. */
export function createServer(session: Session): Server {
  const server = new Server(
    { name: 'leadout', title: 'Leadout', version: VERSION },
    { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions: instructionsFor(session) },
  );
  server.setRequestHandler('tools/list', () => {
    session.onListed?.();
    return { tools: listing(session) };
  });
  server.setRequestHandler('tools/call', async (request, context) =>
    (await import('./call.ts')).answerCall(server, session, request, context),
  );
  serveResources(server, session);
  servePrompts(server);
  return server;
}
