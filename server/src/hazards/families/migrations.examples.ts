import type { Examples } from '../hazard';

export default {
  'prisma-migrate-reset': {
    matches: ['npx prisma migrate reset --force', 'yarn prisma db push --force-reset'],
    passes: ['prisma migrate status'],
  },
  'prisma-migrate-deploy': {
    matches: ['pnpm --filter api exec prisma migrate deploy', 'pnpm prisma migrate deploy'],
    passes: ['prisma migrate diff'],
  },
  'prisma-db-push': { matches: ['prisma db push --accept-data-loss'], passes: ['prisma db pull'] },
  'drizzle-migrate': { matches: ['bunx drizzle-kit push'], passes: ['drizzle-kit generate'] },
  'rails-db-reset': {
    matches: ['bin/rails db:drop db:create', 'bundle exec rake db:reset'],
    passes: ['rails db:create'],
  },
  'rails-db-migrate': { matches: ['rails db:migrate'], passes: ['rails db:migrate:status'] },
  'django-flush': { matches: ['python manage.py flush --noinput'], passes: ['python manage.py sqlflush'] },
  'django-migrate': {
    matches: ['uv run python manage.py migrate'],
    passes: ['python manage.py migrate --plan', 'python manage.py makemigrations'],
  },
  'alembic-migrate': {
    matches: ['alembic upgrade head', 'python -m alembic downgrade -1'],
    passes: ['alembic upgrade head --sql'],
  },
  'laravel-db-reset': { matches: ['php artisan migrate:fresh --seed'], passes: ['php artisan migrate:status'] },
  'laravel-migrate': { matches: ['php artisan migrate --force'], passes: ['php artisan migrate --pretend'] },
  'doctrine-migrate': {
    matches: ['php bin/console doctrine:migrations:migrate'],
    passes: ['bin/console doctrine:migrations:status'],
  },
  'knex-migrate': { matches: ['npx knex migrate:latest'], passes: ['knex migrate:make users'] },
  'sequelize-migrate': { matches: ['npx sequelize-cli db:migrate'], passes: ['sequelize db:migrate:status'] },
  'typeorm-migrate': { matches: ['typeorm migration:run -d source.ts'], passes: ['typeorm migration:show'] },
  'flyway-clean': { matches: ['flyway -url=jdbc:h2:app clean'], passes: ['flyway info'] },
  'flyway-migrate': { matches: ['flyway migrate'], passes: ['flyway validate'] },
  'liquibase-migrate': { matches: ['liquibase update'], passes: ['liquibase update-sql'] },
  'ecto-migrate': { matches: ['mix ecto.reset'], passes: ['mix ecto.migrations'] },
  'entity-framework-migrate': { matches: ['dotnet ef database update'], passes: ['dotnet ef migrations add Users'] },
  'sql-migration-tool': {
    matches: ['goose postgres "$URL" down', 'migrate -path db -database "$URL" up', 'sqlx migrate run'],
    passes: ['goose status', 'atlas schema apply --dry-run'],
  },
} satisfies Examples;
