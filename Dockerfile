FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY app.py .
COPY .streamlit .streamlit
COPY pages pages
COPY bayesss bayesss
# Compiled now, because the running container cannot write.
RUN python -m compileall -q bayesss

# The container's own interfaces. The published port decides who can reach it.
ENV BAYESSS_HOST=0.0.0.0 BAYESSS_PORT=8501 BAYESSS_BASE_PATH=
# One thread for each request keeps simultaneous users from slowing each other.
ENV OPENBLAS_NUM_THREADS=1 HOME=/tmp
USER 10001:10001
EXPOSE 8501

HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD python -c "import os, urllib.request as r; e = os.environ; \
base = ('/' + e['BAYESSS_BASE_PATH'].strip('/')).rstrip('/'); \
r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:' + e['BAYESSS_PORT'] + base + '/_stcore/health')"
CMD ["python", "-m", "bayesss", "serve"]
