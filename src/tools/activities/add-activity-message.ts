import * as z from 'zod';
import { contentDigest } from '../../changes/blobs.ts';
import { isSameText } from '../../changes/resources/activity-message.ts';
import { fetchMessages } from '../../intervals/activities/messages.ts';
import { excerpt } from '../../lib/text.ts';
import { activitySummary, defineActivityChangeTool } from './edits/live-activities.ts';

/** The same words from the same person within this time are a repeated call, not a second comment. */
const REPEAT_MS = 24 * 3_600_000;

export const addActivityMessage = defineActivityChangeTool({
  name: 'add_activity_message',
  title: 'Comment on an activity',
  description: 'Previews a comment, which notifies people and cannot be undone. Use to reply after list_messages.',
  toolset: 'full',
  phrases: [
    'leave or post a comment on a ride or run',
    'reply or respond to my athlete or coach',
    'tell them well done, nice work',
    'send feedback, write back, ask them',
    "say great job or congratulations on yesterday's race",
    'tell an athlete on their session, let him, her or them know',
  ],
  input: { text: z.string().trim().min(1).max(5000).describe('As it will be posted') },
  async handler({ text }, { activity, athlete, account, now, note }) {
    const author_id = account.owner.id;
    const posted = (await fetchMessages(account.api, activity.id)).findLast(
      (message) =>
        message.author_id === author_id && isSameText(message.text, text) && now - (message.sent ?? now) < REPEAT_MS,
    );
    if (posted) note('This comment was posted within the last 24 hours, and is not posted again.');
    const after = { activity_id: activity.id, author_id, text: posted?.text ?? text };
    const edit = {
      resource: 'activity_message',
      athlete: athlete.id,
      id: posted && String(posted.id),
      key: `${activity.id} ${contentDigest(text)}`,
      before: posted && after,
      after,
      payload: { date: activity.date },
      shown: { date: activity.date, name: excerpt(activity.name, 80), text },
    };
    return { summary: activitySummary('comment on', [activity]), edits: [edit] };
  },
});
