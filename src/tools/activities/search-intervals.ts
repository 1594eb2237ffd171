import * as z from 'zod';
import { repsMatching } from '../../analysis/similar.ts';
import { judgedActivities } from '../../history/doubts.ts';
import { findByReps } from '../../history/interval-search.ts';
import { resolveRange } from '../../lib/date-words.ts';
import { UserError } from '../../lib/errors.ts';
import { matchesSport } from '../../training/sports.ts';
import { limitArgument, rangeArguments, sportsArgument } from '../kit/arguments/vocabulary.ts';
import { noteRestricted } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';
import { listed, repFigures } from './rows.ts';

const HIGHEST_INTENSITY_PCT = 999;

const seconds = z.number().int().max(86_400);
const percent = z.number().int().max(HIGHEST_INTENSITY_PCT);

export const searchIntervals = defineTool({
  name: 'search_intervals',
  title: 'Search intervals',
  description: 'Activities with intervals of a length and intensity. Use to find past reps; by name, list_activities.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'when did i last do 5 minute vo2 max efforts',
    'find every workout with 20 minute intervals at threshold or sweet spot',
    'sessions with reps of a given duration above ftp',
    'have i ever held or done efforts longer than',
    'search past intervals',
    'which rides had blocks such as 4x8 in them',
  ],
  input: {
    min_s: seconds.min(0).default(10).describe('Shortest rep, seconds; default 10'),
    max_s: seconds.min(1).default(86_400).describe('Longest rep, seconds; default any'),
    min_pct: percent.min(0).default(80).describe('Lowest % of threshold; default 80'),
    max_pct: percent.min(1).default(HIGHEST_INTENSITY_PCT).describe('Highest % of threshold; default any'),
    min_reps: z.number().int().min(1).max(100).default(1).describe('Fewest reps; default 1'),
    sport: sportsArgument,
    ...rangeArguments('all'),
    limit: limitArgument(10, 30),
  },
  async handler({ min_s, max_s, min_pct, max_pct, min_reps, sport, from = 'all', to, limit }, context) {
    if (min_s > max_s) throw new UserError(`min_s (${min_s}) is above max_s (${max_s}). Both are seconds.`);
    if (min_pct > max_pct)
      throw new UserError(
        `min_pct (${min_pct}) is above max_pct (${max_pct}). Both are percents of threshold, such as 95.`,
      );
    const activities = await judgedActivities(context, resolveRange({ from, to }, context.today, 1));
    noteRestricted(context, activities);
    const candidates = activities.filter(
      (one) => matchesSport(one.sport, sport) && (one.moving_s ?? Number.POSITIVE_INFINITY) >= min_s * min_reps,
    );
    const rows = await findByReps(context, candidates, limit, (activity, structure) => {
      const reps = repsMatching(structure, { min_s, max_s, min_pct, max_pct, min_reps });
      return reps && { ...listed(activity), ...repFigures(activity, reps, context.athlete), rpe: activity.rpe };
    });
    return {
      segments_from: 'laps, pauses and changes of effort; intensity is of FTP, else of threshold heart rate or pace',
      activities: table(rows),
    };
  },
});
