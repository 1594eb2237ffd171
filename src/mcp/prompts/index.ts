export interface Prompt {
  name: string;
  title: string;
  /** Each argument's description. All are optional: the assistant asks for what it lacks. */
  arguments: Record<string, string>;
  /** The request, in the user's voice. */
  request: string;
  /** The skill or page whose text follows the request, so that clients without skills get the same guidance. */
  guide?: string;
}

const RANGE = { from: 'First date', to: 'Last date' };
const ATHLETE = { athlete: 'Id or name, for coaches' };

export const PROMPTS: readonly Prompt[] = [
  {
    name: 'what_can_i_ask',
    title: 'What can I ask?',
    arguments: {},
    request:
      'Look at `get_today` and `summarize_training`, then suggest eight things worth asking about my own training, in my sports.',
    guide: 'what-to-ask',
  },
  {
    name: 'analyze_recent_training',
    title: 'Analyse recent training',
    arguments: { days: 'How far back; default 28', ...ATHLETE },
    request:
      'Review my recent training with `summarize_training(compare)`, `get_fitness` and `analyze_zones`. Tell me what changed, what is going well, and the one thing to do differently.',
    guide: 'training-analysis',
  },
  {
    name: 'weekly_review',
    title: 'Review a week',
    arguments: { week_start: 'Its Monday; default last week', ...ATHLETE },
    request:
      'Review the week with `review_plan` and `get_wellness`: what was done, missed and added, how I recovered, and what that means for next week.',
    guide: 'training-analysis',
  },
  {
    name: 'activity_deep_dive',
    title: 'Analyse one activity',
    arguments: { activity: 'Id, date or latest', focus: 'Such as pacing, intervals or climbs', ...ATHLETE },
    request:
      'Analyse this activity, or my latest, with `get_activity` and the parts of `analyze_activity(include)` that fit it. If it was planned, hold it against the plan. End with what to take from it.',
    guide: 'training-analysis',
  },
  {
    name: 'performance_analysis',
    title: 'Analyse performance',
    arguments: { metric: 'power, pace or hr', sport: 'Such as Ride or Run', ...ATHLETE },
    request:
      'Compare my bests with last year using `get_curves(kind, compare)`, and check my thresholds with `assess_thresholds`. Name my strengths and limiters, and say how recent the evidence is.',
    guide: 'training-analysis',
  },
  {
    name: 'recovery_check',
    title: 'Check recovery',
    arguments: ATHLETE,
    request: "Should I do today's training as planned, shorten it or rest?",
    guide: 'recovery-check',
  },
  {
    name: 'plan_training_week',
    title: 'Plan a week',
    arguments: { goal: 'What the week is for', week_start: 'Its Monday; default next week', ...ATHLETE },
    request: 'Plan the week for me, within the time that I have. Show me the preview before anything is saved.',
    guide: 'plan-training',
  },
  {
    name: 'build_training_plan',
    title: 'Build a training plan',
    arguments: { race: 'Default the next A race', wishes: 'Such as days, hours or a goal time', ...ATHLETE },
    request:
      'Build my plan with `build_plan`, keeping to my saved facts. Show me the weeks and the first one in full before anything is saved.',
    guide: 'plan-training',
  },
  {
    name: 'repair_training_plan',
    title: 'Repair a training plan',
    arguments: { what_happened: 'Such as flu since Monday', ...ATHLETE },
    request: 'Mend my plan with `repair_plan`. Show me each edit with its reason before anything is saved.',
    guide: 'plan-training',
  },
  {
    name: 'draft_training_week',
    title: 'Draft a week in the library',
    arguments: { goal: 'What the week is for', week_start: 'Its Monday', ...ATHLETE },
    request:
      'Draft the week as a plan in my library. Start from `get_planning_context` and the `get_guide` of my sport, keep most of the time easy, and try each workout with `check_workout`. Show me the preview of `save_draft_plan(name, workouts)`, where day 0 is the Monday, and `commit_change` once I agree. Leave my calendar alone until I ask for `schedule_draft_plan`.',
  },
  {
    name: 'training_plan_review',
    title: 'Review a plan',
    arguments: { ...RANGE, concern: 'Such as recovery as an older athlete', ...ATHLETE },
    request:
      'Review my plan with `get_planning_context`, `review_plan` and `project_fitness`. Judge it by what I have really been doing and how I recover, not by my age or a template. Propose changes, from the preview of `repair_plan` where it finds any, and save none yet.',
    guide: 'plan-training',
  },
  {
    name: 'generate_workout',
    title: 'Write a workout',
    arguments: {
      sport: 'Such as Ride',
      workout_type: 'Such as threshold',
      duration_minutes: 'Time available',
      ...ATHLETE,
    },
    request:
      'Write me a workout. Run it through `check_workout(workout, sport)` until it fits the time, show it with my own targets, and ask whether to put it on the calendar.',
    guide: 'workouts',
  },
  {
    name: 'race_week_taper',
    title: 'Taper for a race',
    arguments: { race_date: 'Default the next race', ...ATHLETE },
    request:
      'Work out my taper with `plan_taper`. Show the days, my form on race morning and the fitness that it costs, and offer to shorten the planned workouts to match.',
    guide: 'plan-training',
  },
  {
    name: 'race_week',
    title: 'Get ready for race day',
    arguments: {
      race: 'Date or name; default the next',
      course: 'A GPX, FIT or TCX file, or a past activity',
      ...ATHLETE,
    },
    request:
      'Get me ready for my race with `plan_race` and one `show_chart` of its course. Give me the likely time with its range, the pacing, what to eat and drink, the weather, and where my preparation falls short. Say what was assumed, and offer to put the pacing on my watch.',
    guide: 'plan-training',
  },
  {
    name: 'fueling_review',
    title: 'Review fuelling',
    arguments: { activity: 'Id, date or latest', ...RANGE, ...ATHLETE },
    request:
      'Review how I fuel long sessions, from `list_activities(metrics)` with carbs_ingested_rate and carbs_used. A blank is not logged, not zero, and burned is not eaten. Compare it with 30-60 g an hour up to 2.5 hours and 60-90 g beyond, and suggest one step to practise. Give no weight-loss advice.',
  },
  {
    name: 'shareable_training_report',
    title: 'Write a report to share',
    arguments: { ...RANGE, audience: 'Who will read it', ...ATHLETE },
    request:
      'Write a short report of this period from `review_period(from, to, compare)`, `get_curves` and one `show_chart`. Leave out health data, weight, places and private notes unless I ask for them, and keep any credit to Garmin.',
    guide: 'training-analysis',
  },
  {
    name: 'coaching_handoff',
    title: 'Hand over to a coach or a new chat',
    arguments: ATHLETE,
    request:
      'From `get_planning_context`, `list_changes` and this conversation, write a one-page handover: goals, constraints, recent training, what was decided and what is open. Date the figures, and keep what was measured apart from what I said.',
  },
  {
    name: 'coach_roster_triage',
    title: 'Triage the roster',
    arguments: { tag: 'Only this group' },
    request:
      'Who needs my attention this week? For each, give the reason and a next step. Send no message and change nothing.',
    guide: 'coach-roster',
  },
  {
    name: 'coach_athlete_onboarding',
    title: 'Take on an athlete',
    arguments: ATHLETE,
    request:
      'Check my access to this athlete with `list_athletes`, then read `get_planning_context(athlete)` and `check_data_quality(athlete)`. Summarise where they stand, what is missing from their set-up, and what I should ask them.',
    guide: 'coach-roster',
  },
  {
    name: 'verify_setup',
    title: 'Check the set-up',
    arguments: ATHLETE,
    request:
      'Without changing anything, run `check_connection`, `get_athlete_profile`, `check_data_quality` and `check_device_sync`. Tell me what works, and how to mend what does not. Never ask me for my API key.',
  },
];
