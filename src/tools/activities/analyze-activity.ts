import * as z from 'zod';
import { parseLength } from '../../analysis/recording/extent.ts';
import { offload } from '../../workers/offload.ts';
import { refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import { defineActivityTool } from '../kit/lookups/activity.ts';
import { withDoubts } from '../kit/lookups/doubts.ts';
import { openRecording, windowArguments } from '../kit/lookups/recording.ts';
import type { Reply } from '../kit/tool.ts';
import { plan } from './recording/plan.ts';
import { sectionsOf } from './recording/sections.ts';
import { summary } from './recording/summary.ts';
import { wBalance } from './recording/w-balance.ts';
import { named } from './rows.ts';

const section = z.enum(['best_efforts', 'decoupling', 'zones', 'histogram', 'splits', 'climbs', 'w_balance', 'plan']);
type Section = z.output<typeof section>;

/** A shorter recording is analysed in less time than it takes to start a worker. */
const LONG_SECONDS = 4 * 3600;
const BY_MEASURE: Section[] = ['best_efforts', 'decoupling', 'zones', 'histogram', 'splits'];

const length = z.string().max(40).transform(parseLength);

export const analyzeActivity = defineActivityTool({
  name: 'analyze_activity',
  title: 'Analyze an activity',
  description: 'Analyses one recording. Use for pacing, fade or reps against plan; else get_activity.',
  effect: 'read',
  toolset: 'core',
  phrases: [
    'did i hit or nail my intervals and targets, which rep fell apart, planned versus actual execution',
    'mile, kilometre or 100 splits, grade-adjusted pace',
    'did i fade, go out too hard, pace it evenly, negative split, first and second half',
    'best 20 minute power or fastest 5k within this ride or run',
    'aerobic decoupling, cardiac drift on the long run',
    'normalized power or average heart rate of a section, between two times or distances, the last hour',
    "where did i blow up, crack, bonk or get dropped in the race, W' balance, matches burned, surges",
    'climbs, gradient and vam in this ride',
    'time in zones or histogram of one workout',
    "break down yesterday's or sunday's session",
    "did i die or slow down at the end of this morning's run",
    'how empty was the anaerobic tank when the attack went',
    'was i under or over target on the last reps, did i hit my numbers',
  ],
  input: {
    include: z.array(section).max(20).default([]).describe('Sections; without any, the intervals'),
    ...windowArguments,
    by: z.enum(['power', 'hr', 'pace']).optional().describe('Measure to go by'),
    efforts: z.array(length).max(20).optional().describe('E.g. 20min, 5km'),
    count: z.number().int().min(1).max(10).optional().describe('Per effort; default 1'),
    split: length.optional().describe('Length, e.g. 1km'),
    min_gain: z.number().min(5).optional().describe('Least climb, m; default 30'),
    min_grade: z.number().min(0.5).max(50).optional().describe('Least %; default 3'),
    ftp: z.number().min(30).max(1000).optional().describe('Assumed watts'),
    w_prime: z.number().min(1000, 'give joules, such as 20000').max(100_000).optional().describe('Assumed joules'),
  },
  async handler(args, context) {
    const stored = await openRecording(context, args);
    if (!stored.whole.power)
      refuseInapplicable(args, ['ftp', 'w_prime'], 'cannot apply, as this recording has no power');
    const { ftp = stored.thresholds.ftp, w_prime = stored.thresholds.w_prime } = args;
    const opened = { ...stored, thresholds: { ...stored.thresholds, ftp, w_prime }, basis: args.by ?? stored.basis };
    if (args.ftp ?? args.w_prime) context.note("The FTP or W' given holds for this answer only; nothing is saved.");
    // An argument that belongs to one section asks for that section.
    const implied: [Section, unknown][] = [
      ['best_efforts', args.efforts ?? args.count],
      ['splits', args.split],
      ['w_balance', args.w_prime],
      ['climbs', args.min_gain ?? args.min_grade],
    ];
    const sections = new Set([...args.include, ...implied.flatMap(([name, given]) => (given ? name : []))]);
    if (!BY_MEASURE.some((name) => sections.has(name)))
      refuseInapplicable(args, ['by'], `applies only when include has one of ${BY_MEASURE.join(', ')}`);
    const reply: Reply = {
      ...named(await withDoubts(context, context.activity, 'That is judged from its summary.')),
      ...(await summary(opened)),
    };
    const { activity, athlete, sport, whole, window, timeline, thresholds, basis } = opened;
    const recorded = { activity, athlete, sport, whole, window, timeline, thresholds, basis };
    const found =
      timeline.length > LONG_SECONDS
        ? await offload(context, 'sections', recorded, [...sections], args)
        : sectionsOf(recorded, [...sections], args);
    for (const note of found.notes) context.note(note);
    Object.assign(reply, found.sections);
    if (sections.has('w_balance')) reply.w_balance = await wBalance(opened);
    if (sections.has('plan')) reply.plan = await plan(opened);
    return reply;
  },
});
