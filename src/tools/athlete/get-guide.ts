import * as z from 'zod';
import { quoted } from '../../lib/text.ts';
import { readPage } from '../../storage/pages.ts';
import { guideFor, SKILLS, SPORT_GUIDES, sectionsAbout, sectionsOf } from '../../training/guides.ts';
import { definePlainTool } from '../kit/tool.ts';

const MOST_SECTIONS = 3;

export const getGuide = definePlainTool({
  name: 'get_guide',
  title: 'Read a guide or formula',
  description:
    "A sport's reference (zones, key workouts, pacing, fuelling, taper), the workout syntax, or a formula. Use for advice or how a figure is calculated.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'workout text syntax, step format reference',
    'how is it calculated, formula, definition, method',
    'general advice on fuelling, nutrition or warning signs',
    'swolf, rtss, hypertrophy, gut, poling',
    'coaching principles, manual, documentation for a sport',
    'how is it worked out, the basics for a beginner',
    'how to write repeats or ramps in the workout builder',
    'staple sessions for a kind of athlete',
  ],
  input: { topic: z.string().max(200).optional().describe('E.g. running, syntax, decoupling; omit for a list') },
  async handler({ topic = '' }, { note }) {
    const guide = guideFor(topic);
    if (guide) return { topic: guide, text: await readPage(guide) };
    const formulas = sectionsOf(await readPage('formulas')).filter(({ heading }) => heading);
    const found = sectionsAbout(topic, formulas);
    const shown = found.slice(0, MOST_SECTIONS);
    const others = found.slice(MOST_SECTIONS).map(({ heading }) => heading);
    if (others.length > 0) note(`It also comes up in these topics: ${others.join('; ')}.`);
    if (shown.length > 0) return { topic: 'formulas', text: shown.map(({ text }) => text).join('\n\n') };
    if (topic) note(`There is no guide to ${quoted(topic)}. Fuelling, pacing and tapering are in each sport's.`);
    return { topics: [...SPORT_GUIDES, 'workout syntax', ...SKILLS], formulas: formulas.map(({ heading }) => heading) };
  },
});
