import type { FastifyInstance } from 'fastify';
import { onlyIf } from '../guard/index.js';
import { overloaded } from '../guard/load.js';
import { MAX_INSPECTIONS } from '../options.js';
import { ROUTES } from '../schemas.js';
import type { Service } from '../service.js';
import { type Links, linksOf, whileConnected } from './requests.js';

const MAX_IN_HAND = 1000;

export function addInspectRoutes(app: FastifyInstance, { inspecting, settings }: Service): void {
  const onRequest = onlyIf(settings.inspect, 'Inspection is', '--inspect');
  let inHand = 0;

  app.post<{ Body: Links & { fetchAll?: boolean } }>(
    '/v1/inspect',
    { schema: ROUTES.inspect, onRequest },
    async ({ body }, reply) => {
      const urls = linksOf(body, MAX_INSPECTIONS);
      // Whoever names one link means that very link.
      const { fetchAll = body.url !== undefined } = body;
      if (inHand + urls.length > MAX_IN_HAND) throw overloaded();
      inHand += urls.length;
      try {
        const signal = whileConnected(reply);
        const results = await Promise.all(urls.map((url) => inspecting.run('inspect', [url, !fetchAll], signal)));
        return body.urls ? { results } : results[0];
      } finally {
        inHand -= urls.length;
      }
    },
  );
}
