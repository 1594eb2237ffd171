// Connecting an assistant: consent here first, for this very client, and only then the approval at Intervals.icu.
import { Hono } from 'hono';
import type Provider from 'oidc-provider';
import { formProof, postedForm, signBrowserIn } from '../browser.ts';
import { readChoices } from '../choices.ts';
import type { Host } from '../host.ts';
import { type ConsentRequest, ConsentRequests } from '../oauth/consent-requests.ts';
import { connectedPage, consentPage, tooLatePage } from '../pages/consent.ts';
import { outagePage } from '../pages/message.ts';
import type { Env, Exchange } from '../requests.ts';
import { CALLBACK_PATH, finishSignIn, signInOf, startSignIn } from '../upstream-sign-in.ts';

export function connectRoutes(host: Host, provider: Provider): Hono<Env> {
  const requests = new ConsentRequests(host, provider);
  const requestOf = (c: Exchange, uid: string): Promise<ConsentRequest> => requests.find(c, uid, formProof(host, c));

  return new Hono<Env>()
    .get('/consent/:uid', async (c) => {
      const [uid, proof] = [c.req.param('uid'), formProof(host, c)];
      const { assistant, choices, isConnected } = await requests.find(c, uid, proof);
      return c.html(isConnected ? connectedPage(assistant) : consentPage(assistant, uid, proof, choices));
    })
    .post('/consent/:uid', async (c) => {
      const form = await postedForm(host, c);
      const request = await requestOf(c, c.req.param('uid'));
      if (request.isConnected)
        return form.decision === 'deny' ? c.html(tooLatePage(request.assistant)) : c.redirect(c.req.path, 303);
      if (form.decision === 'deny') {
        await requests.decline(request);
        return requests.returnToAssistant(c, request);
      }
      const choices = readChoices(form);
      await requests.remember(request, choices);
      return startSignIn(host, c, { interaction: request.interaction.uid, choices });
    })
    .get(CALLBACK_PATH, async (c) => {
      const signIn = await signInOf(host, c);
      const { purpose } = signIn;
      const start = 'returnTo' in purpose ? purpose.returnTo : `/consent/${purpose.interaction}`;
      const outcome = await finishSignIn(host, c, signIn);
      if (outcome.owner) await signBrowserIn(host, c, outcome.owner);
      if (outcome.askAgainAt) return c.redirect(outcome.askAgainAt, 303);
      if (!outcome.owner && signIn.hasNarrowed) return c.redirect('/settings?done=narrowed', 303);
      if ('returnTo' in purpose) {
        if (outcome.hasFailed) return c.html(outagePage(start), 502);
        return c.redirect(outcome.owner ? start : start.replace(/\?.*/, ''), 303);
      }
      const request = await requestOf(c, purpose.interaction);
      if (request.isConnected)
        return outcome.owner || outcome.hasFailed ? c.redirect(start, 303) : c.html(tooLatePage(request.assistant));
      if (outcome.hasFailed) return c.html(outagePage(start), 502);
      await (outcome.owner ? requests.approve(request, outcome.owner, purpose.choices) : requests.decline(request));
      return requests.returnToAssistant(c, request);
    });
}
