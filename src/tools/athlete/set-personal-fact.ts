import * as z from 'zod';
import { UserError } from '../../lib/errors.ts';
import { tidyFact } from '../../training/personal/edit.ts';
import { SECTIONS } from '../../training/personal/read.ts';
import { clearArgument, refuseSetAndCleared } from '../kit/arguments/vocabulary.ts';
import { addSave } from '../kit/facts/saves.ts';
import { presentValue, writeFact } from '../kit/facts/write.ts';
import { factsKey, HIDDEN, secretTest } from '../kit/lookups/personal-facts.ts';
import { defineTool } from '../kit/tool.ts';

export const setPersonalFact = defineTool({
  name: 'set_personal_fact',
  title: 'Remember a fact',
  description:
    'Use to remember a lasting fact the user stated, for get_personal_context. No guesses or secrets; health details only if asked.',
  effect: 'local',
  overwrites: true,
  toolset: 'core',
  phrases: [
    'remember that',
    'forget what i told you, no longer true',
    'keep in mind from now on, for next time, for future plans',
    'save my goal or preference to memory',
    'i can never train on mondays, i always ride with the club',
    'i prefer, i hate, i do not have',
    'note about this athlete for later',
    'do not ever suggest it again, it does not agree with me',
  ],
  input: {
    section: z.enum(SECTIONS).describe('Its topic'),
    key: z.string().max(80).describe('Short name; the same one replaces'),
    value: z.string().max(2000).optional().describe('The fact'),
    clear: clearArgument(['value', 'earlier']).describe('value forgets it'),
  },
  async handler(given, context) {
    refuseSetAndCleared(given, given.clear);
    const fact = tidyFact({ ...given, value: given.value ?? '' });
    const { section, key, value } = fact;
    if (!value && !given.clear?.includes('value'))
      throw new UserError('Give a value, or clear: ["value"] to forget the fact.');
    const isSecret = await secretTest(context);
    if (value && isSecret(`${key}: ${value}`)) {
      throw new UserError(
        'Nothing was saved: this looks like a key, password or card number, which personal facts never hold. If it is none of those, word it differently.',
      );
    }
    const erases = given.clear?.includes('earlier');
    const { previous, isKept } = await writeFact(context, fact, erases);
    const saved = (await presentValue(context, fact)) ?? '';
    if (erases || saved !== (previous ?? '')) {
      const isUndoable = !erases && !isSecret(key) && (isKept || !previous);
      await addSave(context, { ...fact, value: saved }, isUndoable ? (previous ?? '') : undefined);
    }
    if (isKept) {
      context.note(
        `To undo, save \`previous\` again${value ? '; if both hold, under another key' : ''}. get_personal_context with earlier: true lists it from now on, until clear: ["value", "earlier"] erases it.`,
      );
    }
    const isNew = previous === undefined;
    if (isNew && !value) context.note('This section has no such key. get_personal_context lists the keys.');
    return {
      status: value ? (isNew ? 'added' : 'replaced') : isNew ? 'not_found' : 'removed',
      section,
      key: isSecret(key) ? HIDDEN : key,
      value: value || undefined,
      previous: previous && isSecret(`${key}: ${previous}`) ? HIDDEN : previous,
      path: context.session.facts.pathOf(factsKey(context)),
    };
  },
});
