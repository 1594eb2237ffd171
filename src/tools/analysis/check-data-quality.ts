import { auditOf } from '../../analysis/quality/audit.ts';
import { type Finding, NEXT_STEPS } from '../../analysis/quality/finding.ts';
import { fastRunsOf, faultsIn, suspectsOf } from '../../analysis/quality/power.ts';
import type { EftpJump } from '../../analysis/quality/summaries.ts';
import { eftpJumps } from '../../analysis/quality/summaries.ts';
import { readableOf } from '../../analysis/trends/volume.ts';
import { cleanCurves } from '../../history/curves/clean.ts';
import { CURVES } from '../../history/documents.ts';
import { withMargins } from '../../history/doubts.ts';
import { recordingOf } from '../../history/recordings.ts';
import { type DateRange, within } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Basis, settingsFor } from '../../training/records/athlete.ts';
import { isRace, isTraining } from '../../training/records/calendar.ts';
import type { Curve } from '../../training/records/curves.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { rangeArguments, sportsArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { creditWellness, limited, noteRestricted } from '../kit/replies/notes.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';
import { eachRecording, recordingFor, upToToday } from './training.ts';

const MOST_FINDINGS = 30;

/** The service's curve, and the faulty activities that cleaning it finds: one false best can hide another. */
async function curveOf(
  context: Context,
  kind: Basis,
  sport: string,
  range: DateRange,
): Promise<{ curve?: Curve; faulty: readonly string[] }> {
  const request = { kind, sport, periods: [range] };
  const [curve] = await context.history.document(CURVES, request);
  const [clean] = await cleanCurves({ ...context, note: () => undefined }, request);
  return { curve, faulty: clean?.faulty ?? [] };
}

/** The faults in each file that was opened. */
async function recordingFaults(
  context: Context,
  chosen: Activity[],
  jumps: EftpJump[],
  range: DateRange,
): Promise<Finding[][]> {
  const hasCurve =
    readableOf(chosen, 'Ride').some(({ avg_w }) => avg_w) && settingsFor(context.athlete, 'Ride')?.is_other === false;
  const running = settingsFor(context.athlete, 'Run');
  const hasPaces = readableOf(chosen, 'Run').length > 0 && running?.is_other === false;
  const power = hasCurve ? await curveOf(context, 'power', 'Ride', range) : undefined;
  const paces = hasPaces ? await curveOf(context, 'pace', 'Run', range) : undefined;
  const suspects = new Set([
    ...suspectsOf(chosen, jumps, power?.curve),
    ...(paces?.curve ? fastRunsOf(chosen, paces.curve, running) : []),
    ...chosen.filter(({ id }) => power?.faulty.includes(id) || paces?.faulty.includes(id)),
  ]);
  const faults = await eachRecording(context, [...suspects], async (activity) => {
    const recording = await recordingFor(context, activity);
    return recording && faultsIn(activity, recording);
  });
  return present(faults);
}

/** Whether the recordings that summaries list are there, going by the latest where none was read anyway. */
async function areServed({ history, note }: Context, chosen: readonly Activity[], read: number): Promise<boolean> {
  const latest = chosen.findLast(({ stream_types }) => stream_types);
  if (read > 0 || !latest || (await recordingOf(history, latest))) return true;
  note(`Recordings are not counted: ${latest.id} lists one, but Intervals.icu does not give it.`);
  return false;
}

export const checkDataQuality = defineTool({
  name: 'check_data_quality',
  title: 'Find missing or wrong data',
  description:
    'Finds restricted activities, gaps, duplicates, power spikes, eFTP jumps and missing thresholds, with coverage. Use when numbers look wrong; for access, check_connection.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'my eftp jumped, which file is bad',
    'power spike, faulty power meter or heart rate dropouts',
    'duplicate or double uploads',
    'why is data missing, gaps, empty strava activities',
    'numbers look wrong, weird, impossible or off',
    'audit or clean up my data, can i trust it',
    'rides are blank, or counted twice',
    'how much comes from strava and cannot be read',
    'junk or holes in my history, totals are too high',
  ],
  input: { ...rangeArguments('-89d'), sport: sportsArgument },
  async handler(args, context) {
    const { athlete, history } = context;
    const asked = await pastRange(context, args, 90);
    const range = upToToday(asked, context);
    const [loaded, days, events] = await Promise.all([
      history.activities(withMargins(range, context.today)),
      history.wellness(range),
      history.events(asked, 0),
    ]);
    const all = loaded.filter(({ date }) => within(date, range));
    noteRestricted(context, all);
    const chosen = readableOf(all, args.sport);
    const jumps = eftpJumps(loaded).filter(({ activity }) => chosen.includes(activity));
    const files = await recordingFaults(context, chosen, jumps, range);
    const { findings, coverage, wellness } = auditOf({
      athlete,
      range,
      all,
      chosen,
      around: loaded.filter(({ date }) => !within(date, range)),
      days,
      jumps,
      faults: files.flat(),
    });
    const isCounted = await areServed(context, chosen, files.length);
    if (wellness.length > 0) creditWellness(context);
    if (files.length > 0)
      context.note(
        'Sensor faults are sought only in the files behind an eFTP jump, a power record or a very fast run.',
      );
    if (all.length === 0) context.note('There is no activity in this range.');
    return {
      ...range,
      activities: chosen.length,
      restricted: all.filter(({ restricted }) => restricted).length,
      recordings_read: files.length,
      findings: table(limited(context, findings, MOST_FINDINGS, 'narrow the range')),
      next_steps:
        findings.length > 0 ? Object.fromEntries(findings.map(({ kind }) => [kind, NEXT_STEPS[kind]])) : undefined,
      activities_with: tableIfAny(isCounted ? coverage : coverage.map(({ recording: _, ...row }) => row)),
      wellness: table(wellness),
      calendar: { planned: events.filter(isTraining).length, races: events.filter(isRace).length },
    };
  },
});
