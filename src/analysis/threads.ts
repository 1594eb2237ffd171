// The comments under an activity: who owes a reply, and who mentioned what.

import { folded } from '../lib/text.ts';
import type { Activity, Message } from '../training/records/activity.ts';
import type { WellnessDay } from '../training/records/wellness.ts';

export interface Person {
  id: string;
  name: string;
}

export interface Thread {
  athlete: Person;
  activity: Activity;
  /** Oldest first. */
  messages: Message[];
}

/** What a reader has yet to answer: for the athlete, others' comments since their own; for a coach, the athlete's. */
export function awaitingReply({ athlete, messages }: Thread, readerId?: string): Message[] {
  const isReply = ({ author_id }: Message): boolean => (author_id === athlete.id) === (readerId === athlete.id);
  return messages.slice(messages.findLastIndex(isReply) + 1);
}

function mentions(text: string | undefined, search: string): boolean {
  const words = folded(search).split(/[\s,|]+/);
  return words.some((word) => word !== '' && folded(text ?? '').includes(word));
}

/** The comments after an id that hold any of some words. */
export function messagesMatching(
  messages: readonly Message[],
  { since_id = 0, search }: { since_id?: number; search?: string },
): Message[] {
  return messages.filter(({ id, text }) => id > since_id && (!search || mentions(text, search)));
}

export type WrittenNote = { date: string; in: 'description' | 'wellness'; activity?: string; text?: string };

/** Athletes also say how they are in an activity's description and in a day's wellness note. */
export function notesMentioning(
  search: string,
  activities: readonly Activity[],
  days: readonly WellnessDay[],
): WrittenNote[] {
  return [
    ...activities.map(
      ({ id, date, description }): WrittenNote => ({ date, in: 'description', activity: id, text: description }),
    ),
    ...days.map(({ date, comments }): WrittenNote => ({ date, in: 'wellness', text: comments })),
  ].filter(({ text }) => mentions(text, search));
}
