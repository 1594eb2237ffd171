import { html } from 'hono/html';
import { Unaffordable } from '../../changes/allowance.ts';
import { type Change, isPending, isWritten, nameOf } from '../../changes/change.ts';
import type { NotWritten } from '../../changes/not-written.ts';
import { type Status, slotOf, statusOf } from '../../changes/standing.ts';
import { dateIn, localTime } from '../../lib/time-zone.ts';
import { dayName, editLine, realEdits } from './edits.ts';
import { plainReason } from './fields.ts';
import { form, type Html, layout } from './layout.ts';
import { messagePage } from './message.ts';
import { cityOf } from './time-zones.ts';

export interface Clock {
  zone: string;
  now: number;
}

const STATUSES: Record<Status, string> = {
  committed: 'Written',
  partial: 'Partly written',
  undone: 'Undone',
  partly_undone: 'Partly undone',
  failed: 'Not written',
  preview: 'Not written',
};

const EDITS_SHOWN = 3;
const BACK: [string, string][] = [['Back to settings', '/settings']];

/** Of a change with no write that is known to have arrived, "partly" would claim too much. */
function statusName(change: Change): string {
  const status = statusOf(change);
  return status === 'partial' && !change.edits.some(isWritten) ? 'Sent, but not confirmed' : STATUSES[status];
}

export function changeItem(change: Change, { zone, now }: Clock, proof: string): Html {
  const today = dateIn(zone, now);
  const edits = realEdits(change.edits);
  const isMixed = edits.some(isWritten);
  const lines = edits.map((edit) =>
    isWritten(edit)
      ? html`<div>${editLine(edit, 'done', today)}</div>`
      : html`<div>${editLine(edit, 'meant', today)}${isMixed && (edit.result === 'uncertain' ? ' (not confirmed)' : ' (not written)')}</div>`,
  );
  const more = lines.splice(EDITS_SHOWN);
  const [date = '', time] = localTime(zone, change.committedAt ?? change.createdAt).split(' ');
  const canUndo = !change.undoes && ['committed', 'partial', 'partly_undone'].includes(statusOf(change));
  return html`<li>
    <div>${lines}${more.length > 0 && html`<details><summary>and ${more.length} more</summary>${more}</details>`}
      <small>${statusName(change)} · ${change.undoes && 'an undo '}by <bdi>${change.by ?? 'an assistant'}</bdi> · ${dayName(date, today)}, ${time}</small>
    </div>
    ${canUndo && form(`/settings/changes/${change.id}/undo`, proof, html`<button>Undo</button>`)}
  </li>`;
}

export function changeList(items: Html[], { zone }: Clock): Html {
  if (items.length === 0) return html`<div class="card">Leadout has changed nothing in your account.</div>`;
  return html`<div class="card"><ul class="changes">${items}</ul></div>
    <small>Times are in ${zone === 'UTC' ? zone : `${cityOf(zone)} time`}. Undo shows what it would do first.</small>`;
}

export const undonePage = (text: string | Html = 'It is back as it was at Intervals.icu.'): Html =>
  messagePage('Undone', text, BACK);

const notUndonePage = (reason: string | Html): Html => messagePage('That was not undone', reason, BACK);

/** Why an undo's commit wrote nothing. */
export function refusedUndoPage(undo: Change, refusal: NotWritten): Html {
  const named = undo.edits.reduce(
    (text, edit) => text.replaceAll(nameOf(edit), () => `"${edit.label.name ?? edit.label.date ?? 'an item'}"`),
    refusal.reason,
  );
  const way = refusal instanceof Unaffordable ? refusal.remedy : 'Tap Undo in settings for a new preview.';
  return notUndonePage(`Nothing was changed, because ${plainReason(named)}. ${way}`);
}

/** What an undo would do to the change that it reverses, or once it has ended, what it did. */
export function undoPage(undo: Change, original: Change, { zone, now }: Clock, proof: string): Html {
  const today = dateIn(zone, now);
  const staying = original.edits.flatMap((edit) => {
    const why = undo.skippedFor?.[slotOf(original.id, edit)];
    // A reason starts with the journal's name for its item.
    return why ? html`${editLine(edit, 'done', today)}. It ${plainReason(why.replace(/^.*\} /s, ''))}.<br>` : [];
  });
  const steps = realEdits(undo.edits).filter(isPending);
  if (statusOf(undo) === 'committed' || statusOf(original) === 'undone') {
    return undonePage(staying.length > 0 ? html`The rest stays:<br>${staying}` : undefined);
  }
  if (undo.edits.length === 0) return notUndonePage(html`${staying}You can still edit it at Intervals.icu.`);
  const hasBegun = undo.committedAt !== undefined;
  const buttons = html`<input type="hidden" name="conflicts" value="${undo.conflicts.length}">
    <div class="actions"><button class="primary">Yes, undo it</button><a class="button" href="/settings">Cancel</a></div>`;
  return layout(
    'Undo',
    html`<div class="card">
      <h1>${hasBegun ? 'The undo is not finished' : 'Undo this change?'}</h1>
      ${steps.length === 0 ? html`<p>It has been put back already, so this only marks it as undone.</p>` : html`<p>${hasBegun ? 'This is left to do:' : 'Nothing has changed yet. Leadout will:'}</p><ul>${steps.map((edit) => html`<li>${editLine(edit, 'undo', today)}</li>`)}</ul>`}
      ${staying.length > 0 && html`<div class="note">This stays:<br>${staying}</div>`}
      ${undo.conflicts.map(({ text }) => html`<p class="warning">${text}</p>`)}
      ${form(`/settings/undos/${undo.id}`, proof, buttons)}
    </div>`,
  );
}
