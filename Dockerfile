FROM python:3.12-slim
ENV PYTHONUNBUFFERED=1 SPADES_DATA_DIR=/data NUMBA_CACHE_DIR=/data/kernel

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.lock /source \
    && useradd --system spades \
    && install --directory --owner spades /data

USER spades
EXPOSE 8000
CMD ["daphne", "--bind", "0.0.0.0", "--port", "8000", "spadesite.asgi:application"]
