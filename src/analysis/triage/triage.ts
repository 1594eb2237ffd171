import { present } from '../../lib/lists.ts';
import { byGravity, type Case, type Concern, gravestFirst, type Verdict } from './concern.ts';
import { syncing, thresholds } from './data.ts';
import { illness, overload, recovery } from './health.ts';
import { remarks } from './remarks.ts';
import { calendar, compliance, OUTLOOK_WEEKS, outlookOf } from './work.ts';

export const FOCUSES = ['all', 'plan', 'comments', 'data', 'races'] as const;
export type Focus = (typeof FOCUSES)[number];

const RULES: Record<Focus, ((record: Case) => Verdict)[]> = {
  all: [syncing, compliance, recovery, remarks, illness, overload, calendar, thresholds],
  // Work that was never uploaded looks missed.
  plan: [compliance, syncing],
  comments: [remarks],
  data: [syncing, thresholds],
  races: [(record) => calendar(record, 7 * OUTLOOK_WEEKS)],
};

const STATUS_ORDER = ['attention', 'no_data', 'ok'] as const;

export interface Triage {
  record: Case;
  status: (typeof STATUS_ORDER)[number];
  concerns: Concern[];
  /** What could not be judged. */
  lacks: string[];
}

/** An athlete is only `ok` if the first rule of the focus, which its question turns on, had something to go by. */
function triage(record: Case, focus: Focus): Triage {
  const verdicts = RULES[focus].map((rule) => rule(record));
  const concerns = gravestFirst(verdicts.flatMap((verdict) => verdict.concerns));
  const quiet = verdicts[0]?.lacks ? 'no_data' : 'ok';
  const lacks = [...new Set(present(verdicts.map((verdict) => verdict.lacks)))];
  return { record, status: concerns.length > 0 ? 'attention' : quiet, concerns, lacks };
}

/** Everyone judged, the gravest first. Asked about races, the calendar that ends first breaks a tie. */
export function rankedTriage(records: readonly Case[], focus: Focus): Triage[] {
  const runsOut = new Map(records.map((record) => [record, focus === 'races' ? outlookOf(record).lastPlanned : '']));
  return records
    .map((record) => triage(record, focus))
    .sort(
      (a, b) =>
        STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
        byGravity(a.concerns, b.concerns) ||
        (runsOut.get(a.record) ?? '').localeCompare(runsOut.get(b.record) ?? ''),
    );
}
