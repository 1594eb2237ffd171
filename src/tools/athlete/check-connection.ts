import { VERSION } from '../../lib/version.ts';
import { defineTool } from '../kit/tool.ts';

export const checkConnection = defineTool({
  name: 'check_connection',
  title: 'Check the connection and settings',
  description: "Tests access to the live account, and gives Leadout's version and write policy. Use when calls fail.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'is my api key working, are you connected or logged in',
    'verify or test the setup',
    'server version',
    'diagnose an error, 401, 403, unauthorized',
    'which account can you see',
    'permissions, read-only or allowed to write',
    'nothing works, is intervals.icu down',
    'every call fails or times out',
    'unauthorised or unauthorized',
  ],
  input: {},
  async handler(_, { account, athlete, session, timeZone }) {
    const { dormant } = await account.liveAthlete(athlete.id);
    const { writes, deletes, confirm } = session.policy;
    return {
      connected: true,
      id: athlete.id,
      signed_in_as: account.owner.id === athlete.id ? undefined : account.owner.name,
      dormant,
      time_zone: timeZone,
      version: VERSION,
      toolset: session.toolset,
      writes,
      deletes,
      confirm,
    };
  },
});
