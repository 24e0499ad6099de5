FROM node:22-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm pack --ignore-scripts

FROM node:22-slim
# The queue's two libraries are optional, so they are named.
RUN --mount=from=build,source=/source,target=/source \
    npm install --global --ignore-scripts /source/phishsieve-*.tgz bullmq@6 ioredis@6 \
    && npm cache clean --force \
    && install --directory --owner node --group node /data
USER node
ENV PHISHSIEVE_HOME=/data
VOLUME /data
EXPOSE 8787
ENTRYPOINT ["phishsieve"]
# It refuses to start without PHISHSIEVE_API_KEY.
CMD ["serve", "--host", "0.0.0.0"]
