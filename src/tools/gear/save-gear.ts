import * as z from 'zod';
import { savedGear } from '../../changes/edits/gear.ts';
import { fetchGear } from '../../intervals/gear/fetch.ts';
import { resolveDate } from '../../lib/date-words.ts';
import { parseGearDistance, parseGearType } from '../../training/records/gear.ts';
import { clearArgument, dateArgument, refuseSetAndCleared } from '../kit/arguments/vocabulary.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { findGear } from '../kit/lookups/gear.ts';
import { gearDistance } from './arguments.ts';

export const saveGear = defineChangeTool({
  name: 'save_gear',
  title: 'Add, edit, retire or replace gear',
  description: 'Previews new or edited gear. Use to add, retire or replace it; update_activity assigns it.',
  toolset: 'full',
  phrases: [
    'add new shoes, a new bike or a component that i bought',
    'retire old shoes',
    'replaced, swapped or fitted a new chain, cassette or tyre',
    'rename gear or set its starting distance',
    'correct the miles that they already had on them',
  ],
  input: {
    gear: z.string().max(200).optional().describe('Id or name; omit to add'),
    name: z.string().trim().min(1).max(200).optional().describe('Brand and model'),
    type: z.string().transform(parseGearType).optional().describe('Bike, Shoes, Chain…'),
    distance: gearDistance.optional().describe("Total so far, in the athlete's km or mi"),
    purchased: dateArgument('Day bought'),
    notes: z.string().max(10_000).optional().describe('Replaces its notes'),
    part_of: z.string().max(200).optional().describe('The bike it is fitted to'),
    retired: z.boolean().optional().describe('Out of use'),
    replace: z.boolean().optional().describe('Retires it and adds a new copy'),
    clear: clearArgument(['distance', 'purchased', 'notes', 'part_of']),
  },
  async handler(args, context) {
    const { account, athlete, today } = context;
    const { gear, part_of, distance, purchased, ...rest } = args;
    refuseSetAndCleared(args, args.clear);
    const all = await fetchGear(account.api, athlete.id);
    const [held, parent] = [gear, part_of].map((reference) => (reference ? findGear(reference, all) : undefined));
    return savedGear(context, all, held, {
      ...rest,
      parent,
      purchased: purchased && resolveDate(purchased, today),
      distance_m: distance ? parseGearDistance(distance, athlete.units) : undefined,
    });
  },
});
