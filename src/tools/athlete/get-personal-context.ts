import * as z from 'zod';
import { SECTIONS } from '../../training/personal/read.ts';
import { factsKey, readFacts } from '../kit/lookups/personal-facts.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';

export const getPersonalContext = defineTool({
  name: 'get_personal_context',
  title: 'Lasting personal facts',
  description:
    'Remembered goals, availability, preferences and health constraints, and the file that holds them. Use before advising; set_personal_fact edits.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'what do you remember or know about me',
    'my saved goals and preferences',
    'what have i told you before',
    'personal context, memory, PERSONAL.md',
    'known constraints and limitations',
    'stored coaching notes on this athlete',
    'read back the facts we saved',
    'bring back a fact that was overwritten or forgotten',
    'did i ever tell you or mention',
    'what i said that i wanted to achieve',
  ],
  input: {
    section: z.enum(SECTIONS).optional().describe('Default all'),
    earlier: z.boolean().optional().describe('Replaced and forgotten values instead'),
  },
  async handler({ section, earlier }, context) {
    const facts = await readFacts(context, section && [section], earlier);
    if (earlier) {
      context.note('Newest first. To bring one back, save it again with set_personal_fact.');
      return { earlier: table(facts.reverse()) };
    }
    if (facts.length === 0) context.note('Nothing is remembered here yet. set_personal_fact saves a fact.');
    return { facts: table(facts), path: context.session.facts.pathOf(factsKey(context)) };
  },
});
