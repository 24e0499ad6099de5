import { jsonLines, runCli } from './cli.js';
import { sendHtml, startHttp, startInternet } from './loopback.js';
import { startRedis, startWorker, until } from './processes.js';

/** Queues `count` links. A worker is killed after a quarter of them, and Redis after a half. The submitter is long gone. */
export async function inspectThroughOutages(count, folder, workerFlags = []) {
  const env = { PHISHSIEVE_HOME: folder };
  const site = await startHttp(({ url }, response) =>
    setTimeout(() => sendHtml(response, `<title>${url}</title>`), 100),
  );
  const { flags } = await startInternet();
  const redis = await startRedis(folder);
  const urls = Array.from({ length: count }, (_, at) => site.url(`/page/${at}`, `shop${at % 100}.test`));
  const submitted = await runCli(['inspect', '--queue', redis.url, '--detach'], { input: urls.join('\n'), env });

  const start = () => startWorker(redis.url, [...flags, ...workerFlags], env);
  const doomed = await start();
  const fetched = (share) => until(() => site.requests.length >= count * share, 600_000);
  const survivor = fetched(0.1).then(start);
  await fetched(0.25);
  await doomed.stop('SIGKILL');
  await survivor;
  await fetched(0.5);
  await redis.stop('SIGKILL');
  await redis.start();

  const collect = ['inspect', '--queue', redis.url, '--collect', submitted.stdout.trim(), '--format', 'jsonl'];
  const results = jsonLines((await runCli(collect, { env })).stdout);
  const isRight = ({ input, evidence }, at) => input === urls[at] && evidence.page?.title === `/page/${at}`;
  return {
    results: results.length,
    right: results.filter(isRight).length,
    fetches: site.requests.length,
    worker: await survivor,
  };
}
