// The journal's field names, and the refusals that quote them, in an athlete's words.
import { METRICS } from '../../training/metrics/registry.ts';

/** Those that are no metric, and do not read well as they are. */
const WORDS: Record<string, string> = {
  after_kj0: 'fatigue threshold',
  after_kj1: 'fatigue threshold',
  athlete_cannot_edit: 'edit lock',
  can_train_sports: 'available sports',
  description: 'description',
  entered: 'race entry',
  for_week: 'whole-week note',
  gear_id: 'gear',
  hide_from_athlete: 'visibility',
  lthr: 'threshold heart rate',
  max_training_s: 'time available',
  moving_s: 'duration',
  not_on_fitness_chart: 'place on the fitness chart',
  paired_event_id: 'paired workout',
  show_on_ctl_line: 'place on the fitness chart',
  structure_read_only: 'edit lock',
  sub_type: 'kind of session',
  threshold_speed: 'threshold pace',
  w_prime: 'W′',
};

const PARTS: Record<string, string> = { avg: 'average', eftp: 'estimated FTP', ftp: 'FTP', hr: 'heart rate' };

function fieldName(field: string): string {
  const label = METRICS.find(({ column }) => column === field)?.label.split(',')[0];
  const parts = field.replace(/_(s|m|w|g|kg|mps|id)$/, '').split('_');
  if (/^(plan_|external_id)/.test(field)) return 'link to its plan';
  return (
    WORDS[field] ??
    label?.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()) ??
    parts.map((part) => PARTS[part] ?? part).join(' ')
  );
}

export const fieldNames = (fields: string[]): string[] => [...new Set(fields.map(fieldName))];

/** A reason that was worded for an assistant, without its fields' own names and its changes' ids. */
export function plainReason(reason: string): string {
  return reason
    .replace(/(?<=edited(?: since)? \()[^)]+/g, (fields) => fieldNames(fields.split(', ')).join(', '))
    .replace(/(?:another change, )?\b(?:[a-z\d]+-)+[a-z\d]{8}\b/g, 'another change in the list');
}
