// The journal's edits, in an athlete's words.
import { html } from 'hono/html';
import { actionOf, changedFields, type Edit } from '../../changes/change.ts';
import { type IsoDate, isIsoDate, MONTHS, weekday } from '../../lib/dates.ts';
import { sportLabel } from '../../training/sports.ts';
import { fieldNames } from './fields.ts';
import type { Html } from './layout.ts';

const THINGS: Record<string, string> = {
  activity_intervals: 'the intervals of',
  activity_message: 'a comment on',
  activity_streams: 'the recording of',
  activity: 'completed',
  sport_settings: 'the settings for',
  whole_folder: 'folder',
  workout: 'library',
  zone_rewrite: 'the past zones for',
};

const CATEGORIES: Record<string, string> = {
  RACE_A: 'race',
  RACE_B: 'race',
  RACE_C: 'race',
  SICK: 'illness',
  INJURED: 'injury',
  PLAN: 'training phase',
  TARGET: 'weekly target',
  SET_EFTP: 'FTP estimate',
  SET_FITNESS: 'fitness value',
  FITNESS_DAYS: 'fitness setting',
};

/** For what was done, what an undo would do, and an edit that was only meant. */
const VERBS = {
  done: { create: 'Added', update: 'Changed', move: 'Moved', delete: 'Removed' },
  undo: { create: 'Bring back', update: 'Restore', move: 'Move', delete: 'Remove' },
  meant: { create: 'Add', update: 'Change', move: 'Move', delete: 'Remove' },
};

const MOST_FIELDS = 4;

type Mood = keyof typeof VERBS;

/** As in "Mon 19 Jul", with the year if it is not this one. */
export function dayName(date: IsoDate, today: IsoDate): string {
  const [year, month, day] = date.split('-').map(Number);
  const name = `${weekday(date)} ${day} ${MONTHS[Number(month) - 1]}`;
  return today.startsWith(`${year}`) ? name : `${name} ${year}`;
}

const plain = (name: string): string => name.toLowerCase().replaceAll('_', ' ');

function thingIn({ resource, label: { category, sport, sports } }: Edit): string {
  if (resource === 'event' && typeof category === 'string') return CATEGORIES[category] ?? plain(category);
  const named = [sport, sports].flat().flatMap((type) => (typeof type === 'string' ? sportLabel(type) : []));
  const kind = named.join(', ').toLowerCase();
  if (resource === 'event') return kind || 'workout';
  return `${THINGS[resource] ?? plain(resource)} ${kind || (/^(activity|workout)/.exec(resource)?.[0] ?? '')}`.trim();
}

function fieldsIn({ before, after }: Edit): string | undefined {
  if (!before || !after) return undefined;
  const names = fieldNames(changedFields(before, after));
  return `: ${names.slice(0, MOST_FIELDS).join(', ')}${names.length > MOST_FIELDS ? ' and more' : ''}`;
}

export function editLine(edit: Edit, mood: Mood, today: IsoDate): Html {
  const day = (date: unknown): string | undefined =>
    typeof date === 'string' && isIsoDate(date) ? dayName(date, today) : undefined;
  const [action, thing, { name }] = [actionOf(edit), thingIn(edit), edit.label];
  const [from, on] = [day(edit.before?.date), day(edit.label.date ?? edit.id)];
  const isMove = action === 'update' && from !== undefined && from !== on;
  const verb = VERBS[mood][isMove ? 'move' : action === 'unchanged' ? 'update' : action];
  const isNamed = typeof name === 'string' && name.toLowerCase() !== thing;
  const when = isMove ? ` from ${from} to ${on}` : on && ` on ${on}`;
  return html`${verb} ${thing}${isNamed && html` <b><bdi>${name}</bdi></b>`}${when}${!isMove && fieldsIn(edit)}`;
}

/** The edits that a person would call changes. */
export const realEdits = (edits: Edit[]): Edit[] =>
  edits.filter((edit) => !edit.guard && !edit.moot && actionOf(edit) !== 'unchanged');
