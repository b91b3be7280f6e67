import os
from datetime import timedelta
from pathlib import Path

import dj_database_url

from classifier import cache
from vangnet import home, logs
from vangnet.settings.network import *  # noqa: F403

HOME = home.prepare(home.location())
CACHE = cache.CACHE
# A wheel carries templates, static files, translations and fixtures inside this package.
PACKAGE = Path(__file__).parent.parent
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent

POST_LANGUAGE = os.environ.get("VANGNET_POST_LANGUAGE", "nl")
NORMALIZE = os.environ.get("VANGNET_NORMALIZE", "1") == "1"  # whether new deep stages read standard Dutch
ENCODER = os.environ.get("VANGNET_ENCODER", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
# Hosts or networks outside the public internet that feeds, webhooks and mail may still be sent to.
ALLOWED_PRIVATE_HOSTS = os.environ.get("VANGNET_ALLOWED_PRIVATE_HOSTS", "").replace(",", " ").split()

# Set by the `demo` command. It means nothing to a centre's own database, which holds no demo people.
IS_DEMO = os.environ.get("VANGNET_IS_DEMO") == "1"

DEBUG = False
SECRET_KEY = home.key_from_environment() or home.secret_key(HOME)
ROOT_URLCONF = "vangnet.urls"

INSTALLED_APPS = [
    "vangnet",
    "vangnet.backup",
    "vangnet.erasure",
    "vangnet.privacy",
    "triage",
    "triage.alerts",
    "triage.overview",
    "triage.search",
    "learning",
    "learning.resources",
    "learning.experiments",
    "annotation",
    "annotation.exchange",
    "annotation.polling",
    "annotation.quality",
    "annotation.snapshots",
    "annotation.spelling",
    "accounts",
    "accounts.audit",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]

MIDDLEWARE = [
    "vangnet.middleware.require_tls",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "vangnet.middleware.never_store",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    # These two come before the CSRF check, which reads the whole body.
    "vangnet.middleware.refuse_oversized",
    "accounts.access.AccessMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "vangnet.middleware.explain_wrong_method",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "annotation.filters"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "vangnet.context.status",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
FILE_UPLOAD_TEMP_DIR = HOME / "uploads"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {
    "default": dj_database_url.parse(os.environ["DATABASE_URL"], conn_max_age=600, conn_health_checks=True)
    if os.environ.get("DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "vangnet.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY;"
                # A batch of posts changes a thousand index pages: hold them all, and copy them less often.
                "PRAGMA cache_size=-8000; PRAGMA wal_autocheckpoint=5000"
            ),
        },
        "TEST": {"NAME": HOME / "test.sqlite3"},
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username", "name", "email"]},
    },
]
LOGIN_URL = "login"
SESSION_COOKIE_AGE = 3600  # until the second factor; accounts.logins sets the time-outs of a login
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_FAILURE_LIMIT = "accounts.throttling.allowed_tries"
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_DISABLE_ACCESS_LOG = True
SILENCED_SYSTEM_CHECKS = ["axes.W002", "axes.W003"]  # accounts.throttling replaces its middleware and backend
CSRF_FAILURE_VIEW = "vangnet.views.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        **{name: ["'self'"] for name in ("script-src", "style-src", "img-src", "connect-src", "form-action")},
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.LoginAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.api.HasRole"],
    "DEFAULT_PARSER_CLASSES": ["annotation.views.parsing.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "vangnet.api.schema.EndpointSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Vangnet API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "PREPROCESSING_HOOKS": ["vangnet.api.schema.only_public"],
    "POSTPROCESSING_HOOKS": [],  # choices stay beside their fields
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SORT_OPERATIONS": False,
}

LANGUAGE_CODE = "nl"
LANGUAGES = [("nl", "Nederlands"), ("en", "English")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = os.environ.get("VANGNET_TIME_ZONE", "Europe/Brussels")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "vangnet.logs.DiscreetFormatter", "fmt": logs.LAYOUT}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
