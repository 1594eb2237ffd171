// What athletes write. No rule can tell what a text means, in every language, so it is passed on to be read.

import { addDays, type IsoDate } from '../../lib/dates.ts';
import { clamp } from '../../lib/numbers.ts';
import { counted, excerpt } from '../../lib/text.ts';
import { dateIn } from '../../lib/time-zone.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, SKIPPED } from '../../training/records/calendar.ts';
import type { Thread } from '../threads.ts';
import { awaitingReply } from '../threads.ts';
import { type Case, concernsAmong, type Remark, type Verdict } from './concern.ts';
import { titledByHand } from './titles.ts';

export const REMARK_DAYS = 14;
/** The characters for one athlete, and the fewest in which a remark still says something. */
const ROOM = { least: 60, most: 600, remark: 40 };

/** What the athlete wrote in a thread. One who is only followed expects no answer. */
export function remarksIn(thread: Thread, timeZone: string, expectsAnswer: boolean): Remark[] {
  const { athlete, activity, messages } = thread;
  const waiting = awaitingReply(thread);
  return messages
    .filter(({ author_id }) => author_id === athlete.id)
    .map((message) => ({
      date: message.sent ? dateIn(timeZone, message.sent) : activity.date,
      source: 'comment',
      text: message.text,
      activity: { id: activity.id, name: activity.name },
      unanswered: expectsAnswer && waiting.includes(message),
      answered: !waiting.includes(message),
    }));
}

/** Not a coach's, a plan's, or a workout that a repair skipped. */
const isOwnNote = (
  { category, created_by_id, plan_applied, for_week, name }: CalendarEvent,
  athlete: string,
): boolean =>
  category === 'NOTE' &&
  (created_by_id ?? athlete) === athlete &&
  !plan_applied &&
  !for_week &&
  !name?.startsWith(SKIPPED);

/** Wellness and calendar notes, then activities' descriptions and titles, each newest first. A workout's text that was copied over is no note. */
export function notesIn(inputs: FitnessInputs, from: IsoDate): Remark[] {
  const { athlete, activities, wellness, events, today } = inputs;
  const planned = new Set(events.map(({ description }) => description?.trim()));
  const described = activities.map(
    ({ id, name, date, description = '' }): Remark => ({
      date,
      source: 'description',
      text: description.trim(),
      activity: { id, name },
    }),
  );
  const felt = wellness.map(({ date, comments = '' }): Remark => ({ date, source: 'wellness', text: comments.trim() }));
  const noted = events
    .filter((event) => isOwnNote(event, athlete.id))
    .map(
      ({ date, name, description }): Remark => ({
        date,
        source: 'calendar note',
        text: [name, description].filter(Boolean).join(': ').trim(),
      }),
    );
  const titled = titledByHand(inputs, addDays(today, 1 - REMARK_DAYS)).map(
    ({ id, date, name = '' }): Remark => ({ date, source: 'title', text: name, activity: { id } }),
  );
  return [felt, noted, described.filter(({ text }) => !planned.has(text)), titled]
    .flatMap((own) => own.reverse())
    .filter(({ date, text }) => text && date >= from && date <= today);
}

/** What awaits an answer, then the notes, then the comments that need none. */
export function recentRemarks(record: Case): Remark[] {
  const from = addDays(record.today, 1 - REMARK_DAYS);
  const comments = (record.comments ?? []).toSorted((a, b) => b.date.localeCompare(a.date));
  return [
    ...comments.filter(({ unanswered }) => unanswered),
    ...notesIn(record, from),
    ...comments.filter(({ unanswered, date }) => !unanswered && date >= from),
  ];
}

/** As many distinct remarks as fit into about this many characters. Short ones leave their room to the others. */
export function remarksText(record: Case, characters: number): string | undefined {
  const texts = [...new Set(recentRemarks(record).map(({ text }) => text.replace(/\s+/g, ' ')))];
  let room = clamp(characters, ROOM.least, ROOM.most);
  const shown: string[] = [];
  for (const [index, text] of texts.entries()) {
    if (room < Math.min(ROOM.remark, text.length)) return `${shown.join(' | ')} (+${texts.length - index} more)`;
    const share = Math.min(room, Math.max(2 * ROOM.remark, room / (texts.length - index)));
    shown.push(excerpt(text, Math.floor(share)) ?? '');
    room -= Math.min(share, text.length);
  }
  return shown.join(' | ') || undefined;
}

export function remarks(record: Case): Verdict {
  const recent = recentRemarks(record).filter(({ answered }) => !answered);
  const waiting = recent.filter(({ unanswered }) => unanswered).length;
  const { unreadThreads = 0 } = record;
  return {
    concerns: concernsAmong({
      unanswered: waiting > 0 && counted(waiting, 'comment'),
      wrote: recent.length > waiting && counted(recent.length - waiting, 'remark'),
      unread: unreadThreads > 0 && counted(unreadThreads, 'thread'),
    }),
    lacks: record.comments ? undefined : 'comments',
  };
}

/** A pointer for the reader, which decides nothing: it finds "pain cave", and misses fainting. */
export const hasPainWord = (text: string): boolean => /\b(pain|hurt|injur|ach(e|ing)|niggl|sprain)/i.test(text);
