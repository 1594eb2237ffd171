import { html } from 'hono/html';
import { AREA_NAMES, lacking, type Scopes } from '../../intervals/oauth/scopes.ts';
import { dateIn } from '../../lib/time-zone.ts';
import type { Connection } from '../data/connections.ts';
import type { User } from '../data/users.ts';
import type { Clock } from './changes.ts';
import { choiceFields, WRITES } from './choice-fields.ts';
import { destinationOf } from './consent.ts';
import { dayName } from './edits.ts';
import { form, type Html, layout } from './layout.ts';

interface View {
  user: User;
  connections: Connection[];
  changes: Html;
  clock: Clock;
  /** What the user's assistants need between them. */
  needed: Scopes;
  proof: string;
  done: string | undefined;
}

const DONE = new Map([
  ['saved', 'Saved. It holds from the next request; a new toolset shows once the assistant reloads its tools.'],
  [
    'narrowed',
    'The new assistant was not connected, because you said no at Intervals.icu. Your approval just before that replaced the permissions of your other assistants.',
  ],
  ['revoked', 'That assistant no longer has access.'],
]);

function permissions({ user, needed, proof }: View): Html | undefined {
  const missing = lacking(user.scopes, needed).map(
    (area) => `${user.scopes[area] ? 'change' : 'read'} your ${AREA_NAMES[area]}`,
  );
  const isTooWide = lacking(needed, user.scopes).length > 0;
  if (missing.length === 0 && !isTooWide) return undefined;
  const text =
    missing.length > 0
      ? `Intervals.icu does not let Leadout ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(missing)}, so your assistants cannot do that. To allow it, tap Update permissions and leave every box ticked at Intervals.icu.`
      : 'Intervals.icu allows Leadout more than your assistants now need. They cannot use it, and you can take it back.';
  const button = html`<div class="actions"><button>Update permissions</button></div>`;
  return html`<div class="${missing.length > 0 ? 'warning' : 'note'}">${text}${form('/sign-in', proof, button)}</div>`;
}

function assistantCard({ id, assistant, choices, createdAt }: Connection, proof: string, { zone, now }: Clock): Html {
  const save = html`${choiceFields(choices)}<div class="actions"><button class="primary">Save</button></div>`;
  const revoke = html`<div class="actions"><button class="danger">Revoke access</button></div>`;
  return html`<section class="card">
    <strong><bdi>${assistant.name}</bdi></strong>
    <small>${WRITES[choices.writes][0]} · connected on ${dayName(dateIn(zone, createdAt), dateIn(zone, now))}</small>
    <small>Access goes to ${destinationOf(assistant)}</small>
    <details><summary>Change what it may do</summary>${form(`/settings/connections/${id}`, proof, save)}</details>
    ${form(`/settings/connections/${id}/revoke`, proof, revoke)}
  </section>`;
}

export function settingsPage(view: View): Html {
  const { user, connections, changes, clock, proof } = view;
  const done = DONE.get(view.done ?? '');
  const deletion = html`<label class="option"><input type="checkbox" name="confirm" required>I understand that this cannot be undone.</label>
    <div class="actions"><button class="danger">Delete my account</button></div>`;
  return layout(
    'Settings',
    html`<h1>Settings</h1>
      <p>Signed in as <bdi>${user.name}</bdi> (${user.athleteId}).</p>
      ${done && html`<p class="note" role="status">${done}</p>`}
      ${permissions(view)}
      <h2>Assistants</h2>
      ${connections.map((connection) => assistantCard(connection, proof, clock))}
      ${connections.length === 0 && html`<div class="card">None is connected. <a href="/">Connect one</a>.</div>`}
      <h2>Recent changes</h2>
      ${changes}
      <h2>Delete account</h2>
      <div class="card">
        This disconnects every assistant, and removes your sign-in, the list of changes, your personal facts and all else that Leadout holds. Your data at Intervals.icu stays.
        ${form('/settings/delete', proof, deletion)}
      </div>`,
    { corner: form('/sign-out', proof, html`<button>Sign out</button>`) },
  );
}
