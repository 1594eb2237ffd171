import { contentHash } from '../../changes/resources/library-content.ts';
import { draftsAmong } from '../../scheduling/drafts/find.ts';
import { liveFolders } from '../../scheduling/library/folders.ts';
import { folderRow } from '../kit/replies/library-rows.ts';
import { table } from '../kit/replies/table.ts';
import { draftLabels } from '../kit/session.ts';
import { defineTool } from '../kit/tool.ts';

export const listDraftPlans = defineTool({
  name: 'list_draft_plans',
  title: 'Draft plans',
  description:
    'The private library plans marked as drafts, with ids and content hashes. Use to find one; list_workout_folders has all plans.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'my draft plans',
    'plans you drafted for me',
    'managed plans',
    'versions of a draft',
    'unscheduled drafts',
    'plans in the works, in progress',
    '[IA] plans',
    'unfinished or unpublished plans, not final',
    'half-finished or rough plans',
  ],
  input: {},
  async handler(_, context) {
    const drafts = draftsAmong(await liveFolders(context), draftLabels(context.session));
    return { plans: table(drafts.map((plan) => ({ ...folderRow(plan), content_hash: contentHash(plan) }))) };
  },
});
