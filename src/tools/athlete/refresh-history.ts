import * as z from 'zod';
import { isAllTime, resolveRange } from '../../lib/date-words.ts';
import { addDays, later } from '../../lib/dates.ts';
import { rangeArguments, refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import { defineTool } from '../kit/tool.ts';

const PLANNED_DAYS = 90;

export const refreshHistory = defineTool({
  name: 'refresh_history',
  title: 'Refresh the local mirror',
  description: 'Fetches a range afresh into the local mirror. Use when an edit made on the website does not show yet.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'sync, reload or refetch my data',
    'stale, outdated, old or cached numbers',
    'i just uploaded or edited it on the website and you cannot see it',
    'pull the latest again',
    'download the whole history',
    'i imported old activities',
    'force a fresh fetch',
    'you still show the old name or value, changed in the browser',
  ],
  input: { ...rangeArguments('-90d'), all: z.boolean().optional().describe('The whole history') },
  async handler({ from, to, all }, { account, athlete, history, today }) {
    if (all) refuseInapplicable({ from }, ['from'], 'cannot narrow all');
    const asked = resolveRange({ from, to }, today, 91);
    const isWhole = all || isAllTime(from);
    const range = {
      from: isWhole ? await history.start() : asked.from,
      to: to ? asked.to : later(asked.to, addDays(today, PLANNED_DAYS)),
    };
    account.expireProfile(athlete.id);
    account.expireActivities();
    const [activities, wellness, events] = await history.refresh(range);
    // A refresh forgets where the history starts, which questions about its first year need.
    if (isWhole) await history.start();
    return { ...range, activities: activities.length, wellness_days: wellness.length, events: events.length };
  },
});
