import * as z from 'zod';
import { withoutDuplicates } from '../../analysis/quality/doubts.ts';
import { type Comparable, HR_BAND_BPM, likelySport, whyNotComparable } from '../../analysis/trends/efficiency.ts';
import { efficiencyOf } from '../../analysis/trends/efficiency-trend.ts';
import { readableOf } from '../../analysis/trends/volume.ts';
import { withRaces } from '../../history/races.ts';
import { groupBy } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { prefixed } from '../../lib/objects.ts';
import type { Activity } from '../../training/records/activity.ts';
import { paceOrSpeed } from '../../training/shown.ts';
import { sportOf } from '../../training/sports.ts';
import { measured } from '../../training/units.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { rangeArguments, sportArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { LEFT_OUT, noteDoubts } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { activitiesIn } from './training.ts';

function groupEntries(efforts: Activity[], question: Comparable, { athlete }: Context): Reply | undefined {
  if (efforts.length === 0) return undefined;
  const { basis, hr, sport } = question;
  const { months, ...trends } = efficiencyOf(efforts, question);
  const rows = months.map(({ month, samples, per_beat, output, avg_hr, decoupling_pct, temp_c }) => {
    const shown = basis === 'power' ? { power_w: round(output) } : paceOrSpeed(output, sport, athlete);
    return {
      month,
      samples,
      ...(basis === 'power' ? { w_per_bpm: round(per_beat, 3) } : { m_per_beat: round(60 * per_beat, 3) }),
      ...(hr ? prefixed('at_hr', shown) : shown),
      avg_hr_bpm: round(avg_hr),
      decoupling_pct: round(decoupling_pct, 1),
      ...measured('temperature', temp_c, 'temperature', athlete.units, 0),
    };
  });
  return { samples: efforts.length, ...trends, months: table(rows) };
}

export const analyzeEfficiency = defineTool({
  name: 'analyze_efficiency',
  title: 'Aerobic efficiency over time',
  description:
    'Power or pace per heartbeat by month in comparable steady efforts, with temperature. Use for aerobic progress; for drift in one session, analyze_activity.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'is my aerobic base or engine improving or have i plateaued',
    'am i faster at the same heart rate',
    'pace at a given bpm allowing for the heat',
    'efficiency factor trend',
    'watts per beat, maf progress',
    'is all the easy zone 2 work paying off',
    'heart rate lower at the same power than in spring',
  ],
  input: {
    ...rangeArguments('-6m'),
    sport: sportArgument.describe('One sport; default Ride with power, else Run'),
    hr: z.number().min(60).max(220).optional().describe(`Only efforts averaging within ${HR_BAND_BPM} bpm of this`),
    min_minutes: z.number().min(5).optional().describe('Shortest effort; default 60, or 30 by pace'),
  },
  async handler(args, context) {
    const range = await pastRange(context, args, 183);
    const all = await withRaces(context, await activitiesIn(context, range));
    const { hr, sport = likelySport(all, hr) } = args;
    const basis = sportOf(sport).measure === 'pace' ? 'pace' : 'power';
    const min_minutes = args.min_minutes ?? (basis === 'pace' ? 30 : 60);
    const question: Comparable = { sport, basis, hr, shortest_s: 60 * min_minutes };
    const isTooFast = ({ doubts }: Activity): boolean => basis === 'pace' && Boolean(doubts?.implausible_pace);
    const own = readableOf(all, sport);
    noteDoubts(
      context,
      own.filter((one) => one.doubts?.duplicate_of || isTooFast(one)),
      LEFT_OUT,
    );
    const sorted = groupBy(withoutDuplicates(own), (activity) =>
      isTooFast(activity) ? 'implausible_pace' : whyNotComparable(activity, question),
    );
    const efforts = sorted.get(undefined) ?? [];
    const [outdoors, indoors] = [efforts.filter(({ indoor }) => !indoor), efforts.filter(({ indoor }) => indoor)];
    const left_out = Object.fromEntries(
      [...sorted].flatMap(([reason, { length }]) => (reason ? [[reason, length]] : [])),
    );
    if (efforts.some(({ gap_mps }) => gap_mps) && basis === 'pace') context.note('Pace is grade-adjusted where known.');
    if (efforts.length > 0 && hr) context.note(`The at_hr column is an estimate: each effort is scaled to ${hr} bpm.`);
    return {
      sport,
      ...range,
      hr_band_bpm: hr && [hr - HR_BAND_BPM, hr + HR_BAND_BPM],
      min_minutes,
      samples: efforts.length,
      left_out,
      withheld:
        efforts.length === 0
          ? `No steady effort with heart rate and ${basis} qualifies; left_out says why.`
          : undefined,
      outdoor: groupEntries(outdoors, question, context),
      indoor: groupEntries(indoors, question, context),
    };
  },
});
