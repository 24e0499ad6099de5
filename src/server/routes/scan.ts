import type { FastifyInstance, RouteShorthandOptions } from 'fastify';
import { invalidRequest } from '../errors.js';
import { admission } from '../guard/load.js';
import { ROUTES, SCAN_BODY } from '../schemas.js';
import type { Service } from '../service.js';
import type { Upload } from '../threads/scan-upload.js';
import { whileConnected } from './requests.js';

/** It takes any type of body as bytes, so it needs a scope of its own. */
export function addScanRoute(scope: FastifyInstance, { scans, settings }: Service): void {
  const { maxUpload } = settings;
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  const options: RouteShorthandOptions = {
    schema: ROUTES.scan,
    bodyLimit: maxUpload,
    preParsing: admission(maxUpload, maxUpload / 256),
    config: { swaggerTransform: ({ schema, url }) => ({ schema: { ...schema, body: SCAN_BODY }, url }) },
  };
  scope.post<{ Body?: Buffer; Querystring: Partial<Upload> }>('/v1/scan', options, async (request, reply) => {
    const { body, query, headers } = request;
    if (!body?.length) throw invalidRequest('The body is empty. Send what is to be scanned.');
    const json = await scans.scan(
      { ...query, body, contentType: headers['content-type'] ?? '' },
      whileConnected(reply),
    );
    return reply.type('application/json; charset=utf-8').send(json);
  });
}
