"""These are Django's settings. docs/running.md describes those that come from the environment."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext
from platformdirs import user_data_dir

from common import fixtures
from zhiwei import environment as env
from zhiwei.environment import setting

django_stubs_ext.monkeypatch()

# A wheel carries templates, static files, translations and fixtures inside this package.
PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
FIXTURES_DIR = fixtures.FIXTURES_DIR
YEAR = 365 * 24 * 3600  # seconds

WRITABLE = "a folder that the site may write to"
DATA_DIR = setting(
    "ZHIWEI_DATA_DIR", env.data_folder, user_data_dir("zhiwei") if INSTALLED else str(BASE_DIR / "data"), WRITABLE
)
MEDIA_ROOT = setting("ZHIWEI_PHOTO_DIR", env.folder, str(DATA_DIR / "photos"), WRITABLE)
MEDIA_URL = "/photos/"
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # Each holds a file descriptor, of which a process usually gets 1,024.

SITE_URL = setting("ZHIWEI_URL", env.address, "http://127.0.0.1:8000", "an address like https://food.example.org")
SITE_HOST = env.host_of(SITE_URL)
PROXIES = setting("ZHIWEI_PROXIES", env.count, "1" if SITE_URL.scheme == "https" else "0", "a number of proxies")
REGISTRATION_OPEN = setting("ZHIWEI_REGISTRATION", env.is_open, "open", "open or closed")
MEMBERS_FETCH_LINKS = setting("ZHIWEI_FETCH_LINKS", env.includes_members, "editors", "editors or members")
RECIPE_QUOTA = setting("ZHIWEI_RECIPE_QUOTA", env.count, "1000", "a number of recipes")
PHOTO_QUOTA_MB = setting("ZHIWEI_PHOTO_QUOTA_MB", env.count, "1000", "a number of megabytes")
MIN_DF = setting("ZHIWEI_MIN_DF", env.count, "2", "a number of recipes")
MAX_DF = setting("ZHIWEI_MAX_DF", env.share, "0.7", "a share above 0 and at most 1")

INSTALLED_APPS = [
    "zhiwei",
    "kitchen",
    "browse",
    "recommender",
    "accounts",
    "recipes",
    "zhiwei.admin_config.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tasks_db",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "zhiwei.middleware.CompressText",
    "zhiwei.middleware.content_security_policy",
    "zhiwei.middleware.private_by_default",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.limits.limit_guest_sessions",
    "accounts.unsent_forms.keep_unsent_forms",
    "accounts.outbox.answer_queued_forms",
    "recipes.revisions.track_request",
    "recommender.index.middleware.index_saved_recipes",
    "zhiwei.middleware.RefuseBadInput",
    "browse.home.outcomes.record_clicks",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "zhiwei.urls"
WSGI_APPLICATION = "zhiwei.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = env.folder(str(DATA_DIR / "static"))  # zhiwei/wsgi.py fills it
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "zhiwei.static_files.HashedStorage"},
}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
WHITENOISE_USE_FINDERS = True  # serves each file under its plain name too

# Storage

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "zhiwei.sqlite3",
    # IMMEDIATE makes writers queue for the lock; a deferred one fails at once when it cannot upgrade.
    "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 25},
}
DATABASE = setting("DATABASE_URL", env.postgresql, "", "like postgres://user:password@host/name") or SQLITE
DATABASES = {"default": {**DATABASE, "CONN_MAX_AGE": None}}  # zhiwei/serving/outages.py drops a broken connection
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

# Security

SECRET_KEY = setting("ZHIWEI_SECRET_KEY", env.secret, "", "at least 50 characters long") or env.stored_secret(
    DATA_DIR / "secret-key"
)
ALLOWED_HOSTS = [SITE_HOST, "localhost", "127.0.0.1", "[::1]"]
CSRF_FAILURE_VIEW = "accounts.unsent_forms.csrf_failure"
CSRF_TRUSTED_ORIGINS = [SITE_URL.geturl()]
if SITE_URL.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = YEAR
    # These checks ask for HSTS on subdomains and for preloading, which could lock out the owner's other services.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# People

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "accounts.passwords.PasswordChangeHook"}]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # by name alone, anyone could lock anyone out
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "accounts.limits.client_address"
AXES_LOCKOUT_CALLABLE = "accounts.limits.locked_out"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_VERBOSE = AXES_ENABLE_ADMIN = False

MAIL_SERVER = setting("ZHIWEI_EMAIL_URL", env.mail_server, "", "like smtp+tls://user:password@host:587")
globals().update(MAIL_SERVER)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = setting("ZHIWEI_EMAIL_FROM", str, f"zhiwei@{SITE_HOST}", "an e-mail address")

# Language and time

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = setting("ZHIWEI_TIME_ZONE", env.time_zone, "", "a zone like Asia/Shanghai")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
