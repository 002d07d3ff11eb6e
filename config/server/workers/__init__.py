"""The Celery worker and beat, in processes of their own or in the embedded site."""
