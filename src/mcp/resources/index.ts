// The URIs are those that other Intervals.icu servers use, so that saved prompts and skills keep working.
import { CHART_APP_URI } from '../../charts/chart.ts';
import { UserError } from '../../lib/errors.ts';
import { readPage } from '../../storage/pages.ts';
import { SPORT_GUIDES } from '../../training/guides.ts';
import { capabilities, eventCategories, safetyPolicy } from './derived.ts';
import type { Resource } from './resource.ts';

function resource(uri: string, title: string, description: string, mimeType: string, read: Resource['read']): Resource {
  return { uri, name: uri.replace(/^.*?:\/\//, '').replaceAll('/', '-'), title, description, mimeType, read };
}

const page = (uri: string, title: string, description: string, name: string): Resource =>
  resource(uri, title, description, 'text/markdown', () => readPage(name));

/** A tool's reply for the default athlete, under the same policy as a call. */
const reply = (uri: string, title: string, description: string, tool: string): Resource =>
  resource(uri, title, description, 'application/json', async (session, signal) => {
    const { runTool } = await import('../pipeline.ts');
    const { content, isError } = await runTool(session, tool, {}, { signal });
    const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
    if (isError) throw new UserError(text);
    return text;
  });

export const RESOURCES: readonly Resource[] = [
  page(
    'intervals-icu://what-can-i-ask',
    'What can I ask?',
    'Questions that Leadout answers, and the charts that it draws.',
    'what-to-ask',
  ),
  reply(
    'intervals-icu://athlete/profile',
    'Athlete profile',
    'Time zone, units, thresholds and fitness.',
    'get_athlete_profile',
  ),
  reply('intervals://personal-context', 'Personal context', 'Lasting facts about the athlete.', 'get_personal_context'),
  reply('intervals://draft-plans', 'Draft plans', 'The managed plans in the library.', 'list_draft_plans'),
  page(
    'intervals-icu://workout-syntax',
    'Workout syntax',
    'How to write steps, and what is mended or refused.',
    'workouts',
  ),
  page('intervals-icu://analysis-formulas', 'Analysis formulas', 'Every formula, with its source.', 'formulas'),
  resource(
    'intervals-icu://event-categories',
    'Event categories',
    'The kinds of calendar entry, and the sports.',
    'application/json',
    eventCategories,
  ),
  resource(
    'intervals-icu://custom-item-schemas',
    'Custom item content',
    'What the content of each type of custom item may hold.',
    'text/markdown',
    async () => (await import('../../training/records/custom-items.ts')).CUSTOM_ITEM_RULES,
  ),
  resource(
    'intervals-icu://plugin-capabilities',
    'Capabilities',
    'The tools that this connection may use.',
    'application/json',
    capabilities,
  ),
  resource(
    'intervals://safety-policy',
    'Safety policy',
    'What this connection may write, and how writes work.',
    'text/markdown',
    safetyPolicy,
  ),
  ...SPORT_GUIDES.map((sport) =>
    page(
      `intervals-icu://reference/${sport}`,
      `Reference: ${sport.replaceAll('-', ' ')}`,
      'Zones, key workouts, pacing, fuelling, tapering and warning signs.',
      sport,
    ),
  ),
  {
    ...resource(
      CHART_APP_URI,
      'Interactive chart',
      'The page in which a host that supports MCP Apps shows the result of show_chart.',
      'text/html;profile=mcp-app',
      async () => (await import('../../charts/page.ts')).chartPage(),
    ),
    name: 'chart',
    _meta: { ui: { csp: { connectDomains: [], resourceDomains: [] }, prefersBorder: true } },
  },
];
