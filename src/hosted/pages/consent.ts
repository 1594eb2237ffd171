import { html } from 'hono/html';
import { isLoopback } from '../../lib/loopback.ts';
import { DEFAULT_CHOICES } from '../choices.ts';
import type { Assistant } from '../data/connections.ts';
import { choiceFields } from './choice-fields.ts';
import { form, type Html, layout } from './layout.ts';
import { messagePage } from './message.ts';

/** Who really gets the access, in words. Unlike the name, a client cannot make this up. */
export function destinationOf({ redirectUri }: Assistant): string {
  const { protocol, hostname, host } = new URL(redirectUri);
  if (isLoopback(hostname)) return `a program on your device (${hostname})`;
  return protocol === 'https:' ? host : `the app that opens ${protocol} links`;
}

export function consentPage(assistant: Assistant, uid: string, proof: string, choices = DEFAULT_CHOICES): Html {
  const { name, publisher } = assistant;
  const fields = html`${choiceFields(choices)}
    <div class="actions">
      <button class="primary" name="decision" value="approve">Continue to Intervals.icu</button>
      <button name="decision" value="deny">Cancel</button>
    </div>`;
  return layout(
    'Connect an assistant',
    html`<div class="card">
      <h1>Connect <bdi>${name}</bdi> to your training?</h1>
      <p>It will see your activities, wellness, calendar, workouts, comments and profile at Intervals.icu, and can keep personal facts for you here.</p>
      <p class="note">Access goes to <strong>${destinationOf(assistant)}</strong>.
        ${publisher ? html`Its name is published by <strong>${publisher}</strong>.` : 'It chose its name itself.'}
        Continue only if you have just asked it to connect.</p>
      ${form(`/consent/${uid}`, proof, fields)}
    </div>
    <small>You can change or revoke this in <a href="/settings">settings</a>. Intervals.icu keeps one set of permissions for all your assistants, so it may list more than you chose. Leadout holds this one to your choice.</small>`,
  );
}

export function tooLatePage({ name }: Assistant): Html {
  const text = html`<bdi>${name}</bdi> was connected before you cancelled, perhaps in another tab, and still has access. To end that, tap Revoke access in settings.`;
  return messagePage('You are connected already', text, [['Open settings', '/settings']]);
}

export function connectedPage({ name }: Assistant): Html {
  const text = html`<bdi>${name}</bdi> has access to your training. Close this page, go back to it, and try asking "How was my week?"`;
  return messagePage('You are connected', text, [['Open settings', '/settings']]);
}
