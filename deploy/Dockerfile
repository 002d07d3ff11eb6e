# Built from the top of the checkout: docker build --file deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The lock first, so that a change to the code installs nothing again.
COPY requirements.lock .
RUN python -m venv /opt/tapete \
    && /opt/tapete/bin/pip install --require-hashes --no-deps --requirement requirements.lock
COPY . .
RUN /opt/tapete/bin/pip install --no-deps --no-build-isolation .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /data --create-home --skel /dev/null tapete
COPY --from=build /opt/tapete /opt/tapete
ENV PATH=/opt/tapete/bin:$PATH PYTHONUNBUFFERED=1 TAPETE_DATA_DIR=/data
USER 10001
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["tapete"]
CMD ["help"]
